apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
status:
  conditions:
    - {type: ArtifactInStorage, status: "True"}
    - {type: Ready, status: "False", reason: AuthenticationFailed}
