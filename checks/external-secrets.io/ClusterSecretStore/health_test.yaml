tests:
  - inputPath: testdata/valid.yaml
    healthStatus: {status: Healthy, message: Ready is True (Valid)}
  - inputPath: testdata/invalid.yaml
    healthStatus: {status: Degraded, message: Ready is False (ValidationFailed)}
