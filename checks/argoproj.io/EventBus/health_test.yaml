tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for EventBus to be reconciled}
  - inputPath: testdata/being-configured.yaml
    healthStatus: {status: Healthy, message: Deployed is True}
  - inputPath: testdata/being-deployed.yaml
    healthStatus: {status: Progressing, message: Deployed is Unknown}
  - inputPath: testdata/deployed.yaml
    healthStatus: {status: Healthy, message: Deployed is True}
  - inputPath: testdata/bad-configuration.yaml
    healthStatus: {status: Progressing, message: Configured is False (InvalidSpec)}
  - inputPath: testdata/not-deployed.yaml
    healthStatus: {status: Degraded, message: Deployed is False (StatefulSetFailed)}
