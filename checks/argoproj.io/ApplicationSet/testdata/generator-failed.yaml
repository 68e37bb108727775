apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
status:
  conditions:
    - {type: ParametersGenerated, status: "False", reason: ErrorOccurred}
