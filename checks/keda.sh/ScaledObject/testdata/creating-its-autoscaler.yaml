apiVersion: keda.sh/v1alpha1
kind: ScaledObject
status:
  conditions:
    - {type: Running, status: "True", message: creating the autoscaler}
