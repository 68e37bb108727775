apiVersion: keda.sh/v1alpha1
kind: ScaledObject
status:
  conditions:
    - {type: Ready, status: "False", reason: ScaledObjectCheckFailed, message: no such Deployment}
