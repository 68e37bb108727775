tests:
  - inputPath: testdata/ready.yaml
    healthStatus: {status: Healthy, message: Ready is True (ScaledJobReady)}
  - inputPath: testdata/some-triggers-fail.yaml
    healthStatus: {status: Degraded, message: Ready is Unknown (PartialTriggerError)}
