apiVersion: karpenter.sh/v1
kind: NodePool
status:
  conditions:
    - {type: NodeClassReady, status: "True"}
    - {type: Ready, status: "True"}
