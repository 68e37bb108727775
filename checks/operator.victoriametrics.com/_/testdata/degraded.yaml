apiVersion: operator.victoriametrics.com/v1beta1
kind: VMAgent
metadata: {generation: 3}
status:
  observedGeneration: 3
  updateStatus: failed
