tests:
  - inputPath: testdata/starting.yaml
    healthStatus: {status: Progressing, message: Ready is Unknown (IngressNotConfigured)}
  - inputPath: testdata/ready.yaml
    healthStatus: {status: Healthy, message: Ready is True}
  - inputPath: testdata/revision-failed.yaml
    healthStatus: {status: Degraded, message: the image was not found}
