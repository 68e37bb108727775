apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
status:
  replicas: 2
  conditions:
    - {type: Available, status: "False"}
    - {type: Progressing, status: Unknown}
