apiVersion: iam.aws.crossplane.io/v1beta1
kind: RolePolicyAttachment
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: Available, message: Ready is True Available, status: "True", observedGeneration: 3}
    - {type: Synced, reason: ReconcileSuccess, message: Synced is True ReconcileSuccess, status: "True", observedGeneration: 3}
