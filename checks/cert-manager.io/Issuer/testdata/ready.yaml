apiVersion: cert-manager.io/v1
kind: Issuer
status:
  conditions:
    - {type: Ready, status: "True", reason: KeyPairVerified}
