tests:
  - inputPath: testdata/waiting-for-its-class.yaml
    healthStatus: {status: Progressing, message: Ready is Unknown (AwaitingReconciliation)}
  - inputPath: testdata/ready.yaml
    healthStatus: {status: Healthy, message: Ready is True}
  - inputPath: testdata/without-its-class.yaml
    healthStatus: {status: Degraded, message: NodeClassReady is false}
