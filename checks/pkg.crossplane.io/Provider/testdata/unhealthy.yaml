apiVersion: pkg.crossplane.io/v1
kind: Provider
status:
  conditions:
    - {type: Installed, status: "True"}
    - {type: Healthy, status: "False", reason: UnhealthyPackageRevision}
