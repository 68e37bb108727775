apiVersion: external-secrets.io/v1
kind: ClusterExternalSecret
status:
  conditions:
    - {type: Ready, status: "False", message: a namespace failed}
