apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata: {generation: 3}
status:
  observedGeneration: 3
  currentStatus: valid
  description: as the controller says
  conditions:
    - {type: Valid, reason: ErrorPresent, message: Valid is False ErrorPresent, status: "False", observedGeneration: 3}
