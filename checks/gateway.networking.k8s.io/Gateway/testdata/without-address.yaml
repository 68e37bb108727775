apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
status:
  conditions:
    - {type: Accepted, status: "True"}
    - {type: Programmed, status: "False", reason: AddressNotAssigned}
