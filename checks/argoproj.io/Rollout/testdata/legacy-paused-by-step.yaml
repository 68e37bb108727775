apiVersion: argoproj.io/v1alpha1
kind: Rollout
status:
  pauseConditions:
    - {reason: CanaryPauseStep}
  conditions:
    - {type: Available, status: "True"}
