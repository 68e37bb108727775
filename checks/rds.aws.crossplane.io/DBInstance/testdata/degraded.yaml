apiVersion: rds.aws.crossplane.io/v1alpha1
kind: DBInstance
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: Unavailable, message: Ready is False Unavailable, status: "False", observedGeneration: 3}
    - {type: Synced, reason: ReconcileError, message: Synced is False ReconcileError, status: "False", observedGeneration: 3}
