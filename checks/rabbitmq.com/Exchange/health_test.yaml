tests:
  - inputPath: testdata/declared.yaml
    healthStatus: {status: Healthy, message: Ready is True (SuccessfulCreateOrUpdate)}
  - inputPath: testdata/refused.yaml
    healthStatus: {status: Degraded, message: Ready is False (FailedCreateOrUpdate)}
