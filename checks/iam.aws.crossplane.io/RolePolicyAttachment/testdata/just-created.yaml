apiVersion: iam.aws.crossplane.io/v1beta1
kind: RolePolicyAttachment
metadata: {generation: 3}
