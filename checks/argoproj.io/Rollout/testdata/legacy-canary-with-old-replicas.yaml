apiVersion: argoproj.io/v1alpha1
kind: Rollout
status: {currentPodHash: new, replicas: 2, updatedReplicas: 1, availableReplicas: 2}
