apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaFolder
metadata: {generation: 3}
