apiVersion: argoproj.io/v1alpha1
kind: EventBus
status:
  conditions:
    - {type: Configured, status: Unknown}
    - {type: Deployed, status: "True"}
