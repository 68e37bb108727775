apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
spec: {replicas: 2}
status: {phase: Running, upToDateReplicas: 1, readyReplicas: 2}
