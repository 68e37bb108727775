apiVersion: route53.aws.crossplane.io/v1alpha1
kind: ResourceRecordSet
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: Creating, message: Ready is False Creating, status: "False", observedGeneration: 3}
    - {type: Synced, reason: ReconcileSuccess, message: Synced is True ReconcileSuccess, status: "True", observedGeneration: 3}
