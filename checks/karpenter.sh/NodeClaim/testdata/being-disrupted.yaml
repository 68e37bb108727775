apiVersion: karpenter.sh/v1
kind: NodeClaim
status:
  conditions:
    - {type: Ready, status: "True"}
    - {type: Disrupting, status: "True", reason: Underutilized}
