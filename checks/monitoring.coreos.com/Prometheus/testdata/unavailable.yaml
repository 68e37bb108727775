apiVersion: monitoring.coreos.com/v1
kind: Prometheus
status:
  conditions:
    - {type: Available, status: "False", reason: NoPodReady}
    - {type: Reconciled, status: "True"}
