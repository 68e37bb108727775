apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
status:
  replicas: 2
  conditions:
    - {type: Available, status: "True"}
    - {type: Progressing, status: "False", reason: ProgressDeadlineExceeded}
