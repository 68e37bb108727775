apiVersion: pkg.crossplane.io/v1
kind: Provider
status:
  conditions:
    - {type: Installed, status: "False", reason: UnpackingPackage}
    - {type: Healthy, status: "True", reason: HealthyPackageRevision}
