apiVersion: flagger.app/v1beta1
kind: Canary
status:
  phase: Waiting
  canaryWeight: 0
  conditions:
    - {type: Promoted, status: Unknown, reason: Waiting, message: the analysis of web}
