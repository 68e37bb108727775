apiVersion: argoproj.io/v1alpha1
kind: EventBus
status:
  conditions:
    - {type: Configured, status: "True"}
    - {type: Deployed, status: Unknown}
