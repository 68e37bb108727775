apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: DashboardSynchronized, reason: DashboardSynchronized, message: DashboardSynchronized is Unknown, status: Unknown, observedGeneration: 3}
