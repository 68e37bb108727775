apiVersion: argoproj.io/v1alpha1
kind: Rollout
spec: {replicas: 2}
status:
  currentPodHash: new
  updatedReplicas: 1
  conditions:
    - {type: Available, status: "True"}
