apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret
status:
  failedNamespaces: [{namespace: shop, reason: the name is taken}]
  conditions:
    - {type: Ready, status: "True"}
    - {type: PartiallyReady, status: "True"}
