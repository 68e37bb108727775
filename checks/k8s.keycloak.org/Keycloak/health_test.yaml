tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: HasErrors is True}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Ready is True}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: Ready is False}
