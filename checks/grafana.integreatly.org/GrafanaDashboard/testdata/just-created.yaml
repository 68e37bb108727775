apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDashboard
metadata: {generation: 3}
