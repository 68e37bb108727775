apiVersion: stacks.crossplane.io/v1alpha1
kind: ClusterStackInstall
metadata: {generation: 3}
