apiVersion: cert-manager.io/v1
kind: Certificate
status:
  conditions:
    - {type: Ready, status: "False", reason: Expired, message: expired in June}
    - {type: Issuing, status: "False", reason: Failed}
