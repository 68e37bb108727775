apiVersion: argoproj.io/v1alpha1
kind: Rollout
spec: {strategy: {blueGreen: {}}}
status:
  currentPodHash: new
  blueGreen: {activeSelector: old}
  updatedReplicas: 1
  availableReplicas: 1
  conditions:
    - {type: Available, status: "True"}
