apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
status:
  replicas: 2
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, status: Unknown, message: waiting for the deployer}
