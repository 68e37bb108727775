apiVersion: onepassword.com/v1
kind: OnePasswordItem
metadata: {generation: 3}
status:
  observedGeneration: 3
  conditions:
    - {type: Ready, reason: Ready, message: Ready is False, status: "False", observedGeneration: 3}
