apiVersion: cluster.x-k8s.io/v1beta1
kind: MachineDeployment
spec: {replicas: 2}
status: {phase: Running, updatedReplicas: 2, readyReplicas: 2}
