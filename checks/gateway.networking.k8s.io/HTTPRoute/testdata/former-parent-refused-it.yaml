apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {generation: 2}
status:
  parents:
    - parentRef: {name: old}
      conditions:
        - {type: Accepted, status: "False", reason: NoMatchingParent, observedGeneration: 1}
    - parentRef: {name: edge}
      conditions:
        - {type: Accepted, status: "True", observedGeneration: 2}
