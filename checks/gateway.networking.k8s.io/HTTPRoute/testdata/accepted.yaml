apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
status:
  parents:
    - parentRef: {name: edge}
      conditions:
        - {type: Accepted, status: "True"}
        - {type: ResolvedRefs, status: "True"}
