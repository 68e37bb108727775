apiVersion: external-secrets.io/v1alpha1
kind: PushSecret
status:
  conditions:
    - {type: Ready, status: "True", reason: Synced}
