apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
spec: {suspend: true}
status:
  conditions:
    - {type: Ready, status: "True"}
