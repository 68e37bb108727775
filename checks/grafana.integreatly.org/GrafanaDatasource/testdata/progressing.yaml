apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDatasource
metadata: {generation: 3}
status:
  observedGeneration: 3
  hash: 5f1c
  uid: ""
  conditions:
    - {type: DatasourceSynchronized, reason: ApplySuccessful, message: DatasourceSynchronized is True ApplySuccessful, status: "True", observedGeneration: 3}
    - {type: InvalidSpec, reason: InvalidSpec, message: InvalidSpec is True, status: "True", observedGeneration: 3}
