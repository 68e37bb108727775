apiVersion: pkg.crossplane.io/v1
kind: Provider
status:
  conditions:
    - {type: Installed, status: "True", reason: ActivePackageRevision}
    - {type: Healthy, status: Unknown, reason: UnknownPackageRevisionHealth}
