tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Prometheus to be reconciled}
  - inputPath: testdata/available.yaml
    healthStatus: {status: Healthy, message: Available is True}
  - inputPath: testdata/partly-available.yaml
    healthStatus: {status: Progressing, message: Available is Degraded (SomePodsNotReady)}
  - inputPath: testdata/unavailable.yaml
    healthStatus: {status: Degraded, message: Available is False (NoPodReady)}
  - inputPath: testdata/available-but-not-reconciled.yaml
    healthStatus: {status: Healthy, message: Available is True}
