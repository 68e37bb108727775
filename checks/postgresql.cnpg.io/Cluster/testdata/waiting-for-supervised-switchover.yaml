apiVersion: postgresql.cnpg.io/v1
kind: Cluster
status:
  phase: Waiting for user action
  conditions:
    - {type: Ready, status: "False"}
