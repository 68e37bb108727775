tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: Valid is False ErrorPresent}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Valid is True Valid}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for HTTPProxy to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: Valid is Unknown}
