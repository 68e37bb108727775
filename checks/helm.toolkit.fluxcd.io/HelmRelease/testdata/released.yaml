apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
status:
  conditions:
    - {type: Ready, status: "True", reason: UpgradeSucceeded}
    - {type: Released, status: "True"}
