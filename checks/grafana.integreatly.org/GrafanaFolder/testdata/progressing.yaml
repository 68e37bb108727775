apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaFolder
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: FolderSynchronized, reason: FolderSynchronized, message: FolderSynchronized is Unknown, status: Unknown, observedGeneration: 3}
