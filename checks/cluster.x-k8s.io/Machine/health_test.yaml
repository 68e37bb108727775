tests:
  - inputPath: testdata/provisioned-but-not-yet-node.yaml
    healthStatus: {status: Progressing, message: Machine is Provisioned}
  - inputPath: testdata/running.yaml
    healthStatus: {status: Healthy, message: Machine is Running}
  - inputPath: testdata/failed.yaml
    healthStatus: {status: Degraded, message: Machine is Failed}
