apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
status:
  conditions:
    - {type: Reconciling, status: "True", reason: ProgressingWithRetry}
    - {type: Ready, status: "False", reason: BuildFailed, message: no kustomization file}
