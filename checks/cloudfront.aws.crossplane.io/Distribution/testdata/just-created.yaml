apiVersion: cloudfront.aws.crossplane.io/v1alpha1
kind: Distribution
metadata: {generation: 3}
