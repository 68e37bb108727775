apiVersion: rds.aws.crossplane.io/v1alpha1
kind: DBInstance
metadata: {generation: 3}
