tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Kustomization to be reconciled}
  - inputPath: testdata/applying.yaml
    healthStatus: {status: Progressing, message: Ready is Unknown (Progressing)}
  - inputPath: testdata/applying-in-older-versions.yaml
    healthStatus: {status: Degraded, message: Ready is False (Progressing)}
  - inputPath: testdata/applied.yaml
    healthStatus: {status: Healthy, message: Ready is True (ReconciliationSucceeded)}
  - inputPath: testdata/edited-since.yaml
    healthStatus:
      status: Healthy
      message: Ready is True (ReconciliationSucceeded) (as of generation 1; Argo CD does not wait for 2)
  - inputPath: testdata/suspended.yaml
    healthStatus: {status: Suspended, message: Kustomization is suspended}
  - inputPath: testdata/failed-and-being-retried.yaml
    healthStatus: {status: Degraded, message: no kustomization file}
