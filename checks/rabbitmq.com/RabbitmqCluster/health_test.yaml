tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for RabbitmqCluster to be reconciled}
  - inputPath: testdata/without-its-statefulset.yaml
    healthStatus: {status: Progressing, message: AllReplicasReady is Unknown (MissingStatefulSet)}
  - inputPath: testdata/starting.yaml
    healthStatus: {status: Progressing, message: 2 of 3 Pods ready}
  - inputPath: testdata/without-endpoints.yaml
    healthStatus: {status: Progressing, message: ClusterAvailable is False (NoEndpointsAvailable)}
  - inputPath: testdata/silent-about-its-endpoints.yaml
    healthStatus: {status: Progressing, message: Waiting for RabbitmqCluster to be reconciled}
  - inputPath: testdata/ready-with-warning.yaml
    healthStatus: {status: Healthy, message: AllReplicasReady is True (AllPodsAreReady)}
  - inputPath: testdata/serving-but-not-reconciled.yaml
    healthStatus: {status: Degraded, message: storage cannot shrink}
