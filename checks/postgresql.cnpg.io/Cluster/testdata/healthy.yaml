apiVersion: postgresql.cnpg.io/v1
kind: Cluster
status:
  phase: Cluster in healthy state
  conditions:
    - {type: Ready, status: "True"}
