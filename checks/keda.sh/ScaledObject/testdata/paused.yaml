apiVersion: keda.sh/v1alpha1
kind: ScaledObject
status:
  conditions:
    - {type: Ready, status: "True"}
    - {type: Paused, status: "True", reason: ScaledObjectPaused}
