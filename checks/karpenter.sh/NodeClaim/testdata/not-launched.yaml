apiVersion: karpenter.sh/v1
kind: NodeClaim
status:
  conditions:
    - {type: Launched, status: "False", reason: LaunchFailed, message: no capacity}
    - {type: Ready, status: "False"}
