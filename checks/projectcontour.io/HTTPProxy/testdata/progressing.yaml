apiVersion: projectcontour.io/v1
kind: HTTPProxy
metadata: {generation: 3}
status:
  observedGeneration: 3
  currentStatus: valid
  description: as the controller says
  conditions:
    - {type: Valid, reason: Valid, message: Valid is Unknown, status: Unknown, observedGeneration: 3}
