apiVersion: apiextensions.crossplane.io/v1
kind: CompositeResourceDefinition
status:
  conditions:
    - {type: Established, status: "True", reason: WatchingCompositeResource}
