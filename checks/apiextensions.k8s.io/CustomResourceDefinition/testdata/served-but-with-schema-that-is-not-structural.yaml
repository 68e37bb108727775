apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
status:
  conditions:
    - {type: Established, status: "True"}
    - {type: NonStructuralSchema, status: "True", reason: Violations, message: spec.type must be set}
