apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
status:
  conditions:
    - {type: ArtifactInStorage, status: "True"}
    - {type: Ready, status: "False", reason: AuthenticationFailed}
