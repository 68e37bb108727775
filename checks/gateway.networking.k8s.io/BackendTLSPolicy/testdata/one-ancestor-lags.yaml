apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {generation: 2}
status:
  ancestors:
    - ancestorRef: {name: edge}
      conditions:
        - {type: Accepted, status: "True", observedGeneration: 2}
    - ancestorRef: {name: inner}
      conditions:
        - {type: Accepted, status: "True", observedGeneration: 1}
