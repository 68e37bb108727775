tests:
  - inputPath: testdata/pushed.yaml
    healthStatus: {status: Healthy, message: Ready is True (Synced)}
  - inputPath: testdata/not-pushed.yaml
    healthStatus: {status: Degraded, message: the store is read-only}
