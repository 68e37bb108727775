apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: DashboardSynchronized, reason: ApplyFailed, message: DashboardSynchronized is False ApplyFailed, status: "False", observedGeneration: 3}
