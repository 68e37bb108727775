apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineHealthCheck
status:
  expectedMachines: 2
  currentHealthy: 0
