apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
