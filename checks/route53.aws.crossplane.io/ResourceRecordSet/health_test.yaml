tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: Synced is False ReconcileError}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Ready is True Available}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for ResourceRecordSet to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: Ready is False Creating}
  - inputPath: testdata/suspended.yaml
    healthStatus: {status: Suspended, message: Synced is False ReconcilePaused}
