apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
status:
  conditions:
    - {type: Ready, status: "True"}
    - {type: Synced, status: "True"}
    - {type: LastAsyncOperation, status: "False", reason: AsyncUpdateFailure}
