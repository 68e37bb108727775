apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"wrong-path","namespace":"argocd"},"spec":{"destination":{"namespace":"wrong-path","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"moved","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:34Z"
  generation: 2
  name: wrong-path
  namespace: argocd
  resourceVersion: "368"
  uid: eff05375-9c4a-43e0-84c0-6c9c1cde816b
spec:
  destination:
    namespace: wrong-path
    server: https://kubernetes.default.svc
  project: default
  source:
    path: moved
    repoURL: git://127.0.0.1/incidents
status:
  conditions:
  - lastTransitionTime: "2026-12-25T17:18:34Z"
    message: 'Failed to load target state: failed to generate manifest for source
      1 of 1: rpc error: code = Unknown desc = moved: app path does not exist'
    type: ComparisonError
  controllerNamespace: argocd
  health:
    lastTransitionTime: "2026-12-25T17:18:34Z"
    status: Healthy
  reconciledAt: "2026-12-25T17:18:34Z"
  resourceHealthSource: appTree
  sync:
    comparedTo:
      destination:
        namespace: wrong-path
        server: https://kubernetes.default.svc
      source:
        path: moved
        repoURL: git://127.0.0.1/incidents
    status: Unknown
---
apiVersion: v1
data:
  resource.customizations.health.argoproj.io_Application: |-
    local health = (obj.status or {}).health or {}
    return {status = health.status or "Progressing"}
kind: ConfigMap
metadata:
  creationTimestamp: "2026-12-25T17:18:18Z"
  labels:
    app.kubernetes.io/part-of: argocd
  name: argocd-cm
  namespace: argocd
  resourceVersion: "213"
  uid: 3de63335-3040-453f-984f-d7a9bc968053
---
apiVersion: v1
items: []
kind: List
metadata:
  resourceVersion: ""
