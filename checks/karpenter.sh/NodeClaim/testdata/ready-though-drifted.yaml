apiVersion: karpenter.sh/v1
kind: NodeClaim
status:
  conditions:
    - {type: Ready, status: "True"}
    - {type: Drifted, status: "True"}
