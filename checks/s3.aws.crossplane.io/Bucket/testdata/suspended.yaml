apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: Available, message: Ready is True Available, status: "True", observedGeneration: 3}
    - {type: Synced, reason: ReconcilePaused, message: Synced is False ReconcilePaused, status: "False", observedGeneration: 3}
