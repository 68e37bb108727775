tests:
  - inputPath: testdata/accepted.yaml
    healthStatus: {status: Healthy, message: 'Parent edge: Accepted is True'}
  - inputPath: testdata/refused-by-parent-without-name.yaml
    healthStatus: {status: Degraded, message: 'Parent: Accepted is False (UnsupportedValue)'}
