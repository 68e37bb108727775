apiVersion: flagger.app/v1beta1
kind: Canary
status:
  phase: Initialized
  canaryWeight: 0
  conditions:
    - {type: Promoted, status: "True", reason: Initialized, message: the analysis of web}
