tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: Ready is False UnhealthyDependents}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Ready is True}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for EC2NodeClass to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: Ready is Unknown}
