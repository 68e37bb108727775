apiVersion: postgresql.cnpg.io/v1
kind: Cluster
status:
  phase: Cluster is unrecoverable and needs manual intervention
  conditions:
    - {type: Ready, status: "False"}
