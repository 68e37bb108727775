apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {generation: 2}
status:
  observedGeneration: 1
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSucceeded}
