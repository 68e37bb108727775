apiVersion: onepassword.com/v1
kind: OnePasswordItem
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: Ready, message: Ready is Unknown, status: Unknown, observedGeneration: 3}
