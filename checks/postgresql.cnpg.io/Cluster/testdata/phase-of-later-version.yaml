apiVersion: postgresql.cnpg.io/v1
kind: Cluster
status:
  phase: Rebalancing
  conditions:
    - {type: Ready, status: "False"}
