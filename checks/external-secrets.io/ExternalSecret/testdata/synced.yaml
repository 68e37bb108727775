apiVersion: external-secrets.io/v1
kind: ExternalSecret
status:
  conditions:
    - {type: Ready, status: "True", reason: SecretSynced}
