apiVersion: s3.aws.upbound.io/v1beta1
kind: Bucket
