apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaFolder
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: FolderSynchronized, reason: ApplyFailed, message: FolderSynchronized is False ApplyFailed, status: "False", observedGeneration: 3}
