tests:
  - inputPath: testdata/degraded.yaml
    healthStatus: {status: Degraded, message: FolderSynchronized is False ApplyFailed}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: FolderSynchronized is True ApplySuccessful}
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for GrafanaFolder to be reconciled}
  - inputPath: testdata/progressing.yaml
    healthStatus: {status: Progressing, message: Waiting for GrafanaFolder to be reconciled}
