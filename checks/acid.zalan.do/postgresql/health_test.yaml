tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: postgresql is in no known state}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: postgresql is Running}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for postgresql to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: postgresql is Updating}
