apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
status:
  conditions:
    - {type: Accepted, status: "True"}
    - {type: Programmed, status: "True"}
  listeners:
    - name: web
      conditions:
        - {type: Accepted, status: "True"}
    - name: tls
      conditions:
        - {type: Accepted, status: "True"}
        - {type: ResolvedRefs, status: "False", reason: InvalidCertificateRef, message: Secret shop-tls not found}
