tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Kafka to be reconciled}
  - inputPath: testdata/being-created.yaml
    healthStatus: {status: Progressing, message: NotReady is True (Creating)}
  - inputPath: testdata/ready-with-warning.yaml
    healthStatus: {status: Healthy, message: Ready is True}
  - inputPath: testdata/edited-since.yaml
    healthStatus: {status: Healthy, message: Ready is True (as of generation 1; Argo CD does not wait for 2)}
  - inputPath: testdata/paused.yaml
    healthStatus: {status: Progressing, message: ReconciliationPaused is True}
  - inputPath: testdata/not-ready.yaml
    healthStatus: {status: Degraded, message: the brokers did not start}
