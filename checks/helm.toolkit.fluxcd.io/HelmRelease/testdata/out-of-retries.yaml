apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
status:
  conditions:
    - {type: Stalled, status: "True", reason: RetriesExceeded}
    - {type: Ready, status: "False", reason: UpgradeFailed}
