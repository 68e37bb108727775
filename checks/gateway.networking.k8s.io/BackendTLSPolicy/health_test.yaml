tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for BackendTLSPolicy to be reconciled}
  - inputPath: testdata/accepted.yaml
    healthStatus: {status: Healthy, message: "Ancestor edge: Accepted is True"}
  - inputPath: testdata/no-certificate.yaml
    healthStatus: {status: Degraded, message: "Ancestor edge: no such ConfigMap"}
  - inputPath: testdata/one-ancestor-lags.yaml
    healthStatus: {status: Progressing, message: "Ancestor inner: Waiting for generation 2 to be observed"}
