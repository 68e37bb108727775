apiVersion: flagger.app/v1beta1
kind: Canary
status:
  phase: Promoting
  canaryWeight: 0
  conditions:
    - {type: Promoted, status: Unknown, reason: Promoting, message: the analysis of web}
