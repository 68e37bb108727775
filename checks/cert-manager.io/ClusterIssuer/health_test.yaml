tests:
  - inputPath: testdata/ready.yaml
    healthStatus: {status: Healthy, message: Ready is True (IsReady)}
  - inputPath: testdata/not-ready.yaml
    healthStatus: {status: Degraded, message: Vault is sealed}
