tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: Complete is True JobFailed}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Complete is True JobComplete}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for SqlJob to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: Complete is False CronJobScheduled}
