tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for ExternalSecret to be reconciled}
  - inputPath: testdata/synced.yaml
    healthStatus: {status: Healthy, message: Ready is True (SecretSynced)}
  - inputPath: testdata/not-synced.yaml
    healthStatus: {status: Degraded, message: no such key}
