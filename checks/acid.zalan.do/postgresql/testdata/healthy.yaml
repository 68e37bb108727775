apiVersion: acid.zalan.do/v1
kind: postgresql
metadata: {generation: 3}
status:
  observedGeneration: 3
  PostgresClusterStatus: Running
