apiVersion: rds.aws.crossplane.io/v1alpha1
kind: DBCluster
metadata: {generation: 3}
