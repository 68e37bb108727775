apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {generation: 3}
