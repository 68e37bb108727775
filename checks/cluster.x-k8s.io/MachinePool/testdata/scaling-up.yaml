apiVersion: cluster.x-k8s.io/v1beta1
kind: MachinePool
status: {phase: ScalingUp}
