tests:
  - inputPath: testdata/ready.yaml
    healthStatus: {status: Healthy, message: Ready is True}
  - inputPath: testdata/refused-by-topic-operator.yaml
    healthStatus: {status: Progressing, message: partitions cannot be removed}
