tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Unknown, message: "Cluster has no status, without which Argo CD cannot judge it"}
  - inputPath: testdata/setting-up.yaml
    healthStatus: {status: Progressing, message: "Setting up primary: creating orders-1"}
  - inputPath: testdata/healthy.yaml
    healthStatus: {status: Healthy, message: Cluster in healthy state}
  - inputPath: testdata/waiting-for-supervised-switchover.yaml
    healthStatus: {status: Degraded, message: Waiting for user action}
  - inputPath: testdata/failing-over.yaml
    healthStatus: {status: Degraded, message: Failing over}
  - inputPath: testdata/unrecoverable.yaml
    healthStatus: {status: Suspended, message: Cluster is unrecoverable and needs manual intervention}
  - inputPath: testdata/phase-of-later-version.yaml
    healthStatus: {status: Unknown, message: Rebalancing}
  - inputPath: testdata/hibernated.yaml
    healthStatus: {status: Suspended, message: cnpg.io/hibernation is True (Hibernated)}
  - inputPath: testdata/going-into-hibernation.yaml
    healthStatus: {status: Degraded, message: cnpg.io/hibernation is False (WaitingPodsDeletion)}
  - inputPath: testdata/bad-hibernation-annotation.yaml
    healthStatus: {status: Degraded, message: cnpg.io/hibernation is False (WrongAnnotationValue)}
  - inputPath: testdata/not-reconciled.yaml
    healthStatus: {status: Suspended, message: Reconciliation is disabled}
