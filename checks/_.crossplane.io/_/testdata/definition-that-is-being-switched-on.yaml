apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
spec: {state: Active}
status:
  conditions:
    - {type: Established, status: Unknown}
