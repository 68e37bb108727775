tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Cluster to be reconciled}
  - inputPath: testdata/provisioning.yaml
    healthStatus: {status: Degraded, message: Ready is False (WaitingForControlPlane)}
  - inputPath: testdata/provisioning-with-error.yaml
    healthStatus: {status: Degraded, message: Ready is False (NetworkFailed)}
  - inputPath: testdata/provisioned.yaml
    healthStatus: {status: Healthy, message: Cluster is Provisioned}
  - inputPath: testdata/provisioned-in-upgrade.yaml
    healthStatus: {status: Degraded, message: Ready is False (RollingUpdateInProgress)}
  - inputPath: testdata/provisioned-but-not-available.yaml
    healthStatus: {status: Healthy, message: Cluster is Provisioned}
  - inputPath: testdata/failed.yaml
    healthStatus: {status: Degraded, message: "Cluster is Failed: no such region"}
  - inputPath: testdata/unknown.yaml
    healthStatus: {status: Progressing, message: Cluster is Unknown}
  - inputPath: testdata/paused.yaml
    healthStatus: {status: Suspended, message: Cluster is paused}
