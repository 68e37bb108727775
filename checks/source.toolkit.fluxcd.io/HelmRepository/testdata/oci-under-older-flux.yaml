apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
spec: {type: oci}
status:
  conditions:
    - {type: Ready, status: "False", reason: AuthenticationFailed}
