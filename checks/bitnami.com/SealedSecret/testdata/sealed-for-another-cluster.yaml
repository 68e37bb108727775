apiVersion: bitnami.com/v1alpha1
kind: SealedSecret
status:
  conditions:
    - {type: Synced, status: "False", message: no key fits}
