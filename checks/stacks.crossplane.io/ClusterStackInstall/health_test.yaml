tests:
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Ready is True Available}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for ClusterStackInstall to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: Ready is False Creating}
