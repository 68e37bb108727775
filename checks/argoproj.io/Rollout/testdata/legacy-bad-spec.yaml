apiVersion: argoproj.io/v1alpha1
kind: Rollout
status:
  conditions:
    - {type: InvalidSpec, status: "True", reason: InvalidSpec, message: no strategy}
