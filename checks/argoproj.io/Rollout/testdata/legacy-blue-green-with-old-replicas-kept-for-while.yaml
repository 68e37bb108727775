apiVersion: argoproj.io/v1alpha1
kind: Rollout
spec: {strategy: {blueGreen: {}}}
status:
  currentPodHash: new
  stableRS: new
  blueGreen: {activeSelector: new}
  replicas: 2
  updatedReplicas: 1
  availableReplicas: 1
  conditions:
    - {type: Available, status: "True"}
