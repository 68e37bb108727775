apiVersion: argoproj.io/v1alpha1
kind: Rollout
spec: {strategy: {blueGreen: {}}}
status:
  currentPodHash: new
  stableRS: old
  blueGreen: {activeSelector: new}
  updatedReplicas: 1
  availableReplicas: 1
  conditions:
    - {type: Available, status: "True"}
