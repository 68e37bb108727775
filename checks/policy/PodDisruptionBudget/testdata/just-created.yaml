apiVersion: policy/v1
kind: PodDisruptionBudget
