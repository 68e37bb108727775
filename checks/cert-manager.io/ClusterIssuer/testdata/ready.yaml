apiVersion: cert-manager.io/v1
kind: ClusterIssuer
status:
  conditions:
    - {type: Ready, status: "True", reason: IsReady}
