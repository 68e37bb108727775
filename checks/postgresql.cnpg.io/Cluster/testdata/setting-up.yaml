apiVersion: postgresql.cnpg.io/v1
kind: Cluster
status:
  phase: Setting up primary
  phaseReason: creating orders-1
  conditions:
    - {type: Ready, status: "False"}
