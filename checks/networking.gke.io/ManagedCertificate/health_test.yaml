tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: The domain shop.example does not lead to the load balancer}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: ManagedCertificate is Active}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for ManagedCertificate to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: ManagedCertificate is ProvisioningFailedPermanently}
