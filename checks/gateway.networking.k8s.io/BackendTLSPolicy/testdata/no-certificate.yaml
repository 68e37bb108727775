apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
status:
  ancestors:
    - {ancestorRef: {name: edge}, conditions: [{type: Accepted, status: "False", reason: NoValidCACertificate, message: no such ConfigMap}]}
