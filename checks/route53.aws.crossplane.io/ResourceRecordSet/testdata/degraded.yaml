apiVersion: route53.aws.crossplane.io/v1alpha1
kind: ResourceRecordSet
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: Available, message: Ready is True Available, status: "True", observedGeneration: 3}
    - {type: Synced, reason: ReconcileError, message: Synced is False ReconcileError, status: "False", observedGeneration: 3}
