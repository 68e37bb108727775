apiVersion: flagger.app/v1beta1
kind: Canary
status:
  phase: Succeeded
  canaryWeight: 0
  conditions:
    - {type: Promoted, status: "True", reason: Succeeded, message: the analysis of web}
