apiVersion: monitoring.coreos.com/v1
kind: Prometheus
status:
  conditions:
    - {type: Available, status: "True"}
    - {type: Reconciled, status: "True"}
