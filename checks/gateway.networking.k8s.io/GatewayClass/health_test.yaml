tests:
  - inputPath: testdata/no-controller-has-seen-it.yaml
    healthStatus: {status: Progressing, message: Accepted is Unknown (Pending)}
  - inputPath: testdata/accepted.yaml
    healthStatus: {status: Healthy, message: Accepted is True (Accepted)}
  - inputPath: testdata/refused.yaml
    healthStatus: {status: Degraded, message: no such ConfigMap}
  - inputPath: testdata/refused-but-edited-since.yaml
    healthStatus: {status: Progressing, message: Waiting for generation 2 to be observed}
