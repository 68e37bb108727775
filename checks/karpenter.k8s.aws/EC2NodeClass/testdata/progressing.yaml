apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: Ready, message: Ready is Unknown, status: Unknown, observedGeneration: 3}
    - {type: SubnetsReady, reason: SubnetsReady, message: SubnetsReady is True, status: "True", observedGeneration: 3}
    - {type: ValidationSucceeded, reason: ValidationSucceeded, message: ValidationSucceeded is True, status: "True", observedGeneration: 3}
