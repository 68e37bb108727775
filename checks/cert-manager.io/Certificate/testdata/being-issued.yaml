apiVersion: cert-manager.io/v1
kind: Certificate
status:
  conditions:
    - {type: Ready, status: "False", reason: DoesNotExist}
    - {type: Issuing, status: "True", reason: DoesNotExist, message: issuing the first certificate}
