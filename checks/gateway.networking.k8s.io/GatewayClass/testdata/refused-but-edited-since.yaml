apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {generation: 2}
status:
  conditions:
    - {type: Accepted, status: "False", reason: InvalidParameters, observedGeneration: 1}
