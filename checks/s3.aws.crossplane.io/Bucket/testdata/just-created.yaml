apiVersion: s3.aws.crossplane.io/v1beta1
kind: Bucket
metadata: {generation: 3}
