apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
status:
  conditions:
    - {type: Accepted, status: Unknown, reason: Pending}
