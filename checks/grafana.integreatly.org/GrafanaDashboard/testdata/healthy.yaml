apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: DashboardSynchronized, reason: ApplySuccessful, message: DashboardSynchronized is True ApplySuccessful, status: "True", observedGeneration: 3}
