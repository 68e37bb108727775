apiVersion: policy/v1
kind: PodDisruptionBudget
status:
  currentHealthy: 2
  desiredHealthy: 2
  conditions:
    - {type: DisruptionAllowed, status: "False", reason: InsufficientPods}
