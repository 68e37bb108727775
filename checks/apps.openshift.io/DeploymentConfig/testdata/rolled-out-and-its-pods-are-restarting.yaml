apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
status:
  replicas: 2
  conditions:
    - {type: Available, status: "False", message: too few Pods are available}
    - {type: Progressing, status: "True", reason: NewReplicationControllerAvailable}
