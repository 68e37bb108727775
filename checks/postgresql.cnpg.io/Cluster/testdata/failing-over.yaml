apiVersion: postgresql.cnpg.io/v1
kind: Cluster
status:
  phase: Failing over
  conditions:
    - {type: Ready, status: "False"}
