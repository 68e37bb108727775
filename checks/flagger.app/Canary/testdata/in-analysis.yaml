apiVersion: flagger.app/v1beta1
kind: Canary
status:
  phase: Progressing
  canaryWeight: 0
  conditions:
    - {type: Promoted, status: Unknown, reason: Progressing, message: the analysis of web}
