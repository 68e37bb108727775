apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
status:
  conditions:
    - {type: Reconciling, status: "True", reason: Progressing, message: applying revision 2}
    - {type: Ready, status: Unknown, reason: Progressing}
