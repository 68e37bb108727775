apiVersion: argoproj.io/v1alpha1
kind: Rollout
status:
  currentPodHash: new
  updatedReplicas: 1
  conditions:
    - {type: Available, status: "True"}
