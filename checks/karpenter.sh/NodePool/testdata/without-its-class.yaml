apiVersion: karpenter.sh/v1
kind: NodePool
status:
  conditions:
    - {type: NodeClassReady, status: "False"}
    - {type: Ready, status: "False", reason: UnhealthyDependents, message: NodeClassReady is false}
