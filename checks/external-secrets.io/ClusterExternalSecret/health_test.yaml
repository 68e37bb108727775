tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for ClusterExternalSecret to be reconciled}
  - inputPath: testdata/ready.yaml
    healthStatus: {status: Healthy, message: Every namespace has its ExternalSecret}
  - inputPath: testdata/ready-after-failure.yaml
    healthStatus: {status: Healthy, message: Every namespace has its ExternalSecret}
  - inputPath: testdata/partly-failed-after-being-ready.yaml
    healthStatus: {status: Degraded, message: "PartiallyReady is True (shop: the name is taken)"}
  - inputPath: testdata/not-ready.yaml
    healthStatus: {status: Progressing, message: a namespace failed}
