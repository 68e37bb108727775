apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
status:
  conditions:
    - {type: ErrorOccurred, status: "True", reason: RenderTemplateParamsError, message: no key "region"}
    - {type: ResourcesUpToDate, status: "False"}
