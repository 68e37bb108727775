tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Healthy, message: "Bucket reports no conditions, which Argo CD takes for Healthy"}
  - inputPath: testdata/being-created.yaml
    healthStatus: {status: Progressing, message: Ready is False (Creating)}
  - inputPath: testdata/available.yaml
    healthStatus: {status: Healthy, message: Ready is True (Available)}
  - inputPath: testdata/paused.yaml
    healthStatus: {status: Degraded, message: Synced is False (ReconcilePaused)}
  - inputPath: testdata/available-but-not-synced.yaml
    healthStatus: {status: Degraded, message: access denied}
  - inputPath: testdata/available-but-update-failed.yaml
    healthStatus: {status: Degraded, message: LastAsyncOperation is False (AsyncUpdateFailure)}
  - inputPath: testdata/configuration-in-use.yaml
    healthStatus: {status: Healthy, message: "ProviderConfig reports no conditions, which Argo CD takes for Healthy"}
