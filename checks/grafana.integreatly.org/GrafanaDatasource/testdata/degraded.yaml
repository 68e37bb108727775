apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDatasource
metadata: {generation: 3}
status:
  observedGeneration: 3
  NoMatchingInstances: true
  hash: 5f1c
  uid: main
  conditions:
    - {type: DatasourceSynchronized, reason: ApplySuccessful, message: DatasourceSynchronized is True ApplySuccessful, status: "True", observedGeneration: 3}
