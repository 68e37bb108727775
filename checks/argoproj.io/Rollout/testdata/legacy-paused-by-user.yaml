apiVersion: argoproj.io/v1alpha1
kind: Rollout
spec: {paused: true}
status:
  conditions:
    - {type: Available, status: "True"}
