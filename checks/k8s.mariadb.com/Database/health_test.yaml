tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: Ready is False RestoreNotComplete}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Ready is True StatefulSetReady}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Database to be reconciled}
