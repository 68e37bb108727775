tests:
  - inputPath: testdata/accepted.yaml
    healthStatus: {status: Healthy, message: "Parent edge: Accepted is True"}
  - inputPath: testdata/refused.yaml
    healthStatus: {status: Degraded, message: "Parent edge: Accepted is False (UnsupportedValue)"}
