apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata: {annotations: {cnpg.io/reconciliationLoop: disabled}}
status:
  phase: Cluster in healthy state
  conditions:
    - {type: Ready, status: "True"}
