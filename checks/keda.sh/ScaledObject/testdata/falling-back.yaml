apiVersion: keda.sh/v1alpha1
kind: ScaledObject
status:
  conditions:
    - {type: Ready, status: "True"}
    - {type: Fallback, status: "True", reason: FallbackExists}
