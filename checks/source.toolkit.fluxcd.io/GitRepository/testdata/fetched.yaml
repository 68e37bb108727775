apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
status:
  conditions:
    - {type: Ready, status: "True", reason: Succeeded}
    - {type: ArtifactInStorage, status: "True"}
