apiVersion: karpenter.sh/v1
kind: NodeClaim
