apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {generation: 3}
status:
  observedGeneration: 3
  state: Created
  phase: Ready
  message: Cluster created successfully
  ceph: {health: HEALTH_OK}
