tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: Ready is False}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Ready is True}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: Ready is Unknown}
