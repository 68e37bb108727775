apiVersion: cert-manager.io/v1
kind: Issuer
status:
  conditions:
    - {type: Ready, status: "False", reason: ErrGetKeyPair, message: Secret ca not found}
