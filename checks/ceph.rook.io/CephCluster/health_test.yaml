tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: Ceph reports HEALTH_WARN}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: "CephCluster is Created: Cluster created successfully"}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for CephCluster to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: "CephCluster is Creating: Cluster created successfully"}
