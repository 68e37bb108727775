apiVersion: karpenter.sh/v1
kind: NodePool
status:
  conditions:
    - {type: Ready, status: Unknown, reason: AwaitingReconciliation}
