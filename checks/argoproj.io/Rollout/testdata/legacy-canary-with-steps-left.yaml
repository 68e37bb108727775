apiVersion: argoproj.io/v1alpha1
kind: Rollout
spec: {strategy: {canary: {}}}
status:
  currentPodHash: new
  stableRS: old
  replicas: 1
  updatedReplicas: 1
  availableReplicas: 1
  conditions:
    - {type: Available, status: "True"}
