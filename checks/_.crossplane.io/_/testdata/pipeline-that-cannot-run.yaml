apiVersion: apiextensions.crossplane.io/v1
kind: CompositionRevision
status:
  conditions:
    - {type: ValidPipeline, status: "False", reason: MissingCapabilities}
