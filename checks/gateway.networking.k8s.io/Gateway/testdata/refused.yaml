apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
status:
  conditions:
    - {type: Accepted, status: "False", reason: UnsupportedAddress}
    - {type: Programmed, status: "False", reason: Invalid}
