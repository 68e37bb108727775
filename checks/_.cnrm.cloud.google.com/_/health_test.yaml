tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for PubSubTopic to be reconciled}
  - inputPath: testdata/up-to-date.yaml
    healthStatus: {status: Healthy, message: Ready is True (UpToDate)}
  - inputPath: testdata/updating.yaml
    healthStatus: {status: Progressing, message: Ready is False (Updating)}
  - inputPath: testdata/deleting.yaml
    healthStatus: {status: Progressing, message: Ready is False (Deleting)}
  - inputPath: testdata/dependency-is-not-ready.yaml
    healthStatus: {status: Suspended, message: Ready is False (DependencyNotReady)}
  - inputPath: testdata/dependency-is-missing.yaml
    healthStatus: {status: Degraded, message: Ready is False (DependencyNotFound)}
  - inputPath: testdata/failed.yaml
    healthStatus: {status: Degraded, message: permission denied}
  - inputPath: testdata/failed-but-edited-since.yaml
    healthStatus: {status: Progressing, message: Waiting for generation 2 to be observed}
  - inputPath: testdata/config-connector-itself.yaml
    healthStatus: {status: Healthy, message: ConfigConnector is healthy}
  - inputPath: testdata/config-connector-itself-in-trouble.yaml
    healthStatus: {status: Degraded, message: 'ConfigConnector is unhealthy: no service account is set'}
