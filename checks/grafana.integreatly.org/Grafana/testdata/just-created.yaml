apiVersion: grafana.integreatly.org/v1beta1
kind: Grafana
metadata: {generation: 3}
