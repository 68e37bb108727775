apiVersion: argoproj.io/v1alpha1
kind: Rollout
status:
  conditions:
    - {type: Progressing, status: "False", reason: ProgressDeadlineExceeded}
