apiVersion: bitnami.com/v1alpha1
kind: SealedSecret
metadata: {generation: 3}
status:
  observedGeneration: 2
  conditions:
    - {type: Synced, status: "True"}
