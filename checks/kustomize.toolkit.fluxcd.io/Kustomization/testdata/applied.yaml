apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
status:
  conditions:
    - {type: Ready, status: "True", reason: ReconciliationSucceeded}
