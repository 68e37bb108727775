tests:
  - inputPath: testdata/fetched.yaml
    healthStatus: {status: Healthy, message: Ready is True (Succeeded)}
  - inputPath: testdata/not-fetched-with-older-artifact.yaml
    healthStatus: {status: Degraded, message: Ready is False (AuthenticationFailed)}
