apiVersion: flagger.app/v1beta1
kind: Canary
status:
  phase: Failed
  conditions:
    - {type: Promoted, status: "False", reason: Failed, message: five checks failed}
  canaryWeight: 0
