apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
status:
  conditions:
    - {type: Synced, status: "False", reason: ReconcilePaused}
    - {type: Ready, status: "True"}
