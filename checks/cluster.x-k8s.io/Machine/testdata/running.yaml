apiVersion: cluster.x-k8s.io/v1beta1
kind: Machine
status:
  phase: Running
  conditions:
    - {type: Ready, status: "True"}
