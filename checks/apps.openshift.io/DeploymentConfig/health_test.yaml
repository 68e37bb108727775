tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for DeploymentConfig to be reconciled}
  - inputPath: testdata/waiting-for-its-deployer.yaml
    healthStatus: {status: Progressing, message: waiting for the deployer}
  - inputPath: testdata/rolling-out.yaml
    healthStatus: {status: Progressing, message: Progressing is True (ReplicationControllerUpdated)}
  - inputPath: testdata/rolled-out.yaml
    healthStatus: {status: Healthy, message: Progressing is True (NewReplicationControllerAvailable)}
  - inputPath: testdata/scaled-to-zero.yaml
    healthStatus: {status: Healthy, message: DeploymentConfig is scaled to zero}
  - inputPath: testdata/rolled-out-and-its-pods-are-restarting.yaml
    healthStatus: {status: Progressing, message: Too few replicas are available}
  - inputPath: testdata/unavailable-with-no-sign-of-progress.yaml
    healthStatus: {status: Degraded, message: Progressing is Unknown}
  - inputPath: testdata/past-its-deadline.yaml
    healthStatus: {status: Progressing, message: Progressing is False (ProgressDeadlineExceeded)}
  - inputPath: testdata/pods-cannot-be-created.yaml
    healthStatus: {status: Degraded, message: No rollout is reported}
