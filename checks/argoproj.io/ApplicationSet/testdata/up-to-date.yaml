apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
status:
  conditions:
    - {type: ErrorOccurred, status: "False"}
    - {type: ResourcesUpToDate, status: "True", reason: ApplicationSetUpToDate}
