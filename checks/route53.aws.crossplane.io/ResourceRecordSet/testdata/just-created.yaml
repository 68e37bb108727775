apiVersion: route53.aws.crossplane.io/v1alpha1
kind: ResourceRecordSet
metadata: {generation: 3}
