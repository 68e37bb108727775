apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
status:
  conditions:
    - {type: ReplicaFailure, status: "True", reason: FailedCreate}
  replicas: 1
