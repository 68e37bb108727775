apiVersion: flagger.app/v1beta1
kind: Canary
status:
  phase: Initializing
  canaryWeight: 0
  conditions:
    - {type: Promoted, status: Unknown, reason: Initializing, message: the analysis of web}
