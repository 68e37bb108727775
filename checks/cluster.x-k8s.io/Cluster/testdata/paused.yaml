apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
spec: {paused: true}
status: {phase: Failed}
