apiVersion: external-secrets.io/v1
kind: SecretStore
status:
  conditions:
    - {type: Ready, status: "True", reason: Valid}
