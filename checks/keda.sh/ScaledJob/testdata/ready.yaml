apiVersion: keda.sh/v1alpha1
kind: ScaledJob
status:
  conditions:
    - {type: Ready, status: "True", reason: ScaledJobReady}
    - {type: Active, status: "True"}
