tests:
  - inputPath: testdata/ready.yaml
    healthStatus: {status: Healthy, message: Ready is True (KeyPairVerified)}
  - inputPath: testdata/not-ready.yaml
    healthStatus: {status: Degraded, message: Secret ca not found}
