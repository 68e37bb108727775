tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for SealedSecret to be reconciled}
  - inputPath: testdata/unsealed.yaml
    healthStatus: {status: Healthy, message: Synced is True}
  - inputPath: testdata/sealed-for-another-cluster.yaml
    healthStatus: {status: Degraded, message: no key fits}
  - inputPath: testdata/edited-since.yaml
    healthStatus: {status: Progressing, message: Waiting for generation 3 to be observed}
