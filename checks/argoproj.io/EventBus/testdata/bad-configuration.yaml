apiVersion: argoproj.io/v1alpha1
kind: EventBus
status:
  conditions:
    - {type: Configured, status: "False", reason: InvalidSpec}
    - {type: Deployed, status: Unknown}
