apiVersion: external-secrets.io/v1
kind: ClusterSecretStore
status:
  conditions:
    - {type: Ready, status: "True", reason: Valid}
