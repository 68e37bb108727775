apiVersion: pkg.crossplane.io/v1
kind: FunctionRevision
status:
  conditions:
    - {type: RevisionHealthy, status: "True"}
    - {type: RuntimeHealthy, status: "False", reason: UnhealthyPackageRevision}
