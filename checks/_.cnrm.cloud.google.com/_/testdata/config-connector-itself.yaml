apiVersion: core.cnrm.cloud.google.com/v1beta1
kind: ConfigConnector
status: {healthy: true}
