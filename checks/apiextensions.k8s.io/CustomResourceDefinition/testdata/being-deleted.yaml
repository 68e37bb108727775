apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
status:
  conditions:
    - {type: Established, status: "True"}
    - {type: Terminating, status: "True", reason: InstanceDeletionInProgress, message: its objects are being deleted}
