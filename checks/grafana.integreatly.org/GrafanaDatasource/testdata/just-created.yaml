apiVersion: grafana.integreatly.org/v1beta1
kind: GrafanaDatasource
metadata: {generation: 3}
