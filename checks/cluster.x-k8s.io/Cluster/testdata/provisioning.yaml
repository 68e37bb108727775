apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
status:
  phase: Provisioning
  conditions:
    - {type: Ready, status: "False", reason: WaitingForControlPlane, severity: Info}
