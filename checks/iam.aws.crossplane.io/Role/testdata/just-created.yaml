apiVersion: iam.aws.crossplane.io/v1beta1
kind: Role
metadata: {generation: 3}
