apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata: {generation: 9}
spec: {strategy: {canary: {}}}
status:
  observedGeneration: "2e0"
  currentPodHash: new
  canary: {stableRS: new}
  replicas: 1
  updatedReplicas: 1
  availableReplicas: 1
  conditions:
    - {type: Available, status: "True"}
