tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Policy to be reconciled}
  - inputPath: testdata/ready.yaml
    healthStatus: {status: Healthy, message: Policy is ready}
  - inputPath: testdata/ready-by-older-flag.yaml
    healthStatus: {status: Progressing, message: Waiting for Policy to be reconciled}
  - inputPath: testdata/condition-beats-flag.yaml
    healthStatus: {status: Progressing, message: the webhook is not set up}
