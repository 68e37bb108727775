apiVersion: minio.min.io/v2
kind: Tenant
metadata: {generation: 3}
status:
  observedGeneration: 3
  healthStatus: green
  currentState: Initialized
