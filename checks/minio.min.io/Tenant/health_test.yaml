tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: Different versions across MinIO Pools}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Initialized}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Tenant to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: Waiting for Pods to be ready}
