apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: web
spec: {}
