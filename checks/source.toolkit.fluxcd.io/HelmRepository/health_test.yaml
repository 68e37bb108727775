tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for HelmRepository to be reconciled}
  - inputPath: testdata/oci.yaml
    healthStatus: {status: Healthy, message: An OCI HelmRepository is not reconciled}
  - inputPath: testdata/oci-and-suspended.yaml
    healthStatus: {status: Suspended, message: HelmRepository is suspended}
  - inputPath: testdata/oci-under-older-flux.yaml
    healthStatus: {status: Healthy, message: An OCI HelmRepository is not reconciled}
  - inputPath: testdata/indexed.yaml
    healthStatus: {status: Healthy, message: Ready is True (Succeeded)}
