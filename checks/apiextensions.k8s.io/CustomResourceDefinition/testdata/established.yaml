apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
status:
  conditions:
    - {type: NamesAccepted, status: "True", reason: NoConflicts}
    - {type: Established, status: "True", reason: InitialNamesAccepted}
