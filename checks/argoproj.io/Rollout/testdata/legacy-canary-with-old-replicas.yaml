apiVersion: argoproj.io/v1alpha1
kind: Rollout
spec: {strategy: {canary: {}}}
status:
  currentPodHash: new
  replicas: 2
  updatedReplicas: 1
  availableReplicas: 2
  conditions:
    - {type: Available, status: "True"}
