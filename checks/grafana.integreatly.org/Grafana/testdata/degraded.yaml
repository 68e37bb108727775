apiVersion: grafana.integreatly.org/v1beta1
kind: Grafana
metadata: {generation: 3}
status:
  observedGeneration: 3
  stage: complete
  stageStatus: failed
