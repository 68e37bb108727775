tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Certificate to be reconciled}
  - inputPath: testdata/being-issued.yaml
    healthStatus: {status: Progressing, message: issuing the first certificate}
  - inputPath: testdata/issued.yaml
    healthStatus: {status: Healthy, message: valid until June}
  - inputPath: testdata/edited-since.yaml
    healthStatus: {status: Healthy, message: valid until June (as of generation 1; Argo CD does not wait for 2)}
  - inputPath: testdata/expired-and-renewal-failed.yaml
    healthStatus: {status: Degraded, message: expired in June}
