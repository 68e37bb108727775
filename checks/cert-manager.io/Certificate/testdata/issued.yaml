apiVersion: cert-manager.io/v1
kind: Certificate
metadata: {generation: 1}
status:
  conditions:
    - {type: Ready, status: "True", reason: Ready, message: valid until June, observedGeneration: 1}
