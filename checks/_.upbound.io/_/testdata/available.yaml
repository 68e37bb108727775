apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
status:
  conditions:
    - {type: Synced, status: "True"}
    - {type: Ready, status: "True", reason: Available}
