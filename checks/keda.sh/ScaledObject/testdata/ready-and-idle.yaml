apiVersion: keda.sh/v1alpha1
kind: ScaledObject
status:
  conditions:
    - {type: Ready, status: "True", reason: ScaledObjectReady}
    - {type: Active, status: "False"}
    - {type: Fallback, status: "False"}
