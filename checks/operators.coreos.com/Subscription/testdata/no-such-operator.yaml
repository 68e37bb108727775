apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
status:
  conditions:
    - {type: ResolutionFailed, status: "True", reason: ConstraintsNotSatisfiable}
