apiVersion: argoproj.io/v1alpha1
kind: Rollout
status: {phase: Paused, message: CanaryPauseStep}
