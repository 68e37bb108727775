apiVersion: flagger.app/v1beta1
kind: Canary
status:
  phase: WaitingPromotion
  canaryWeight: 0
  conditions:
    - {type: Promoted, status: Unknown, reason: WaitingPromotion, message: the analysis of web}
