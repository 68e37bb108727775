apiVersion: keda.sh/v1alpha1
kind: ScaledObject
status:
  conditions:
    - {type: Ready, status: Unknown}
    - {type: Active, status: Unknown}
