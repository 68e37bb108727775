tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: VMAgent is failed}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: VMAgent is operational}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for VMAgent to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: VMAgent is expanding}
  - inputPath: testdata/suspended.yaml
    healthStatus: {status: Suspended, message: VMAgent is paused}
