tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: DashboardSynchronized is False ApplyFailed}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: DashboardSynchronized is True ApplySuccessful}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for GrafanaDashboard to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: Waiting for GrafanaDashboard to be reconciled}
