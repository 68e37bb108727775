tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for SealedSecret to be reconciled}
  - inputPath: testdata/unsealed.yaml
    healthStatus: {status: Healthy, message: Synced is True}
  - inputPath: testdata/sealed-for-another-cluster.yaml
    healthStatus: {status: Degraded, message: no key fits}
  - inputPath: testdata/edited-since.yaml
    healthStatus: {status: Healthy, message: Synced is True (as of generation 2; Argo CD does not wait for 3)}
