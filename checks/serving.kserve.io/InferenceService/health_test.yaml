tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: The model is BlockedByFailedLoad}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: InferenceService is ready}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for InferenceService to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: IngressReady is False}
  - inputPath: testdata/suspended.yaml
    healthStatus: {status: Suspended, message: Stopped is True}
