tests:
  - inputPath: testdata/released.yaml
    healthStatus: {status: Healthy, message: Ready is True (UpgradeSucceeded)}
  - inputPath: testdata/out-of-retries.yaml
    healthStatus: {status: Degraded, message: Ready is False (UpgradeFailed)}
