apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmChart
status:
  conditions:
    - {type: ArtifactInStorage, status: "True"}
    - {type: Ready, status: "False", reason: AuthenticationFailed}
