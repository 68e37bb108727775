apiVersion: karpenter.sh/v1
kind: NodeClaim
status:
  conditions:
    - {type: Launched, status: "True"}
    - {type: Initialized, status: Unknown}
    - {type: Registered, status: Unknown, reason: NodeNotFound}
    - {type: Ready, status: Unknown}
