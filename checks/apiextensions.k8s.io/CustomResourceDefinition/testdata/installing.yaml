apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
status:
  conditions:
    - {type: NamesAccepted, status: "True"}
    - {type: Established, status: "False", reason: Installing}
