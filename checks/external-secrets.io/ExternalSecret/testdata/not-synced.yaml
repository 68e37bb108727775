apiVersion: external-secrets.io/v1
kind: ExternalSecret
status:
  conditions:
    - {type: Ready, status: "False", reason: SecretSyncedError, message: no such key}
