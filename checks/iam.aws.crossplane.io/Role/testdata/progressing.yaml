apiVersion: iam.aws.crossplane.io/v1beta1
kind: Role
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: Deleting, message: Ready is False Deleting, status: "False", observedGeneration: 3}
    - {type: Synced, reason: ReconcileSuccess, message: Synced is True ReconcileSuccess, status: "True", observedGeneration: 3}
