apiVersion: external-secrets.io/v1alpha1
kind: PushSecret
status:
  conditions:
    - {type: Ready, status: "False", reason: Errored, message: the store is read-only}
