apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
status:
  conditions:
    - {type: NamesAccepted, status: "False", reason: PluralConflict, message: '"carts" is already in use'}
    - {type: Established, status: "False", reason: NotAccepted}
