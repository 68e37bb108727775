apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
status:
  replicas: 0
  conditions:
    - {type: Available, status: "False"}
    - {type: Progressing, status: "True", reason: NewReplicationControllerAvailable}
