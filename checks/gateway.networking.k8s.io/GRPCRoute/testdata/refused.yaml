apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
status:
  parents:
    - parentRef: {name: edge}
      controllerName: example.com/edge
      conditions:
        - {type: Accepted, status: "False", reason: UnsupportedValue}
