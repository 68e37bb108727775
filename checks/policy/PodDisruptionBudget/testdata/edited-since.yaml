apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {generation: 2}
status:
  observedGeneration: 1
  conditions:
    - {type: DisruptionAllowed, status: "True", reason: SufficientPods}
