apiVersion: policy/v1
kind: PodDisruptionBudget
status:
  currentHealthy: 3
  desiredHealthy: 2
  conditions:
    - {type: DisruptionAllowed, status: "True", reason: SufficientPods}
