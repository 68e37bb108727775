apiVersion: apiextensions.crossplane.io/v1alpha1
kind: ManagedResourceDefinition
spec: {state: Inactive}
status:
  conditions:
    - {type: Established, status: "False"}
