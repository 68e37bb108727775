apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaFolder
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: FolderSynchronized, reason: ApplySuccessful, message: FolderSynchronized is True ApplySuccessful, status: "True", observedGeneration: 3}
