tests:
  - inputPath: testdata/ready.yaml
    healthStatus: {status: Healthy, message: Ready is True}
  - inputPath: testdata/not-ready.yaml
    healthStatus: {status: Degraded, message: NotReady is True (InvalidResourceException)}
