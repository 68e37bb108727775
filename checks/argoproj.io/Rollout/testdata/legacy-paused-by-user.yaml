apiVersion: argoproj.io/v1alpha1
kind: Rollout
spec: {paused: true}
