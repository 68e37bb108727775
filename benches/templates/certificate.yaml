apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  generation: 1
  name: $name
  namespace: $namespace
spec:
  dnsNames:
  - $name.example.com
  issuerRef:
    kind: ClusterIssuer
    name: public
  secretName: $name-tls
status:
  conditions:
  - lastTransitionTime: "2026-03-01T11:00:00Z"
    message: Issued
    observedGeneration: 1
    reason: Ready
    status: "True"
    type: Ready
  notAfter: "2026-05-30T11:00:00Z"
