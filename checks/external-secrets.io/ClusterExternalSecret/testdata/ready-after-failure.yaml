apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret
status:
  conditions:
    - {type: NotReady, status: "True"}
    - {type: Ready, status: "True"}
