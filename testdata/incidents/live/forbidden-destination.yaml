apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"forbidden-destination","namespace":"argocd"},"spec":{"destination":{"namespace":"forbidden-destination","server":"https://kubernetes.default.svc"},"project":"team","source":{"path":"forbidden-destination","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:33Z"
  generation: 2
  name: forbidden-destination
  namespace: argocd
  resourceVersion: "333"
  uid: 460159cd-eaea-417d-8e54-e26115ed290a
spec:
  destination:
    namespace: forbidden-destination
    server: https://kubernetes.default.svc
  project: team
  source:
    path: forbidden-destination
    repoURL: git://127.0.0.1/incidents
status:
  conditions:
  - lastTransitionTime: "2026-12-25T17:18:33Z"
    message: application destination server 'https://kubernetes.default.svc' and namespace
      'forbidden-destination' do not match any of the allowed destinations in project
      'team'
    type: InvalidSpecError
  health:
    lastTransitionTime: "2026-12-25T17:18:33Z"
    status: Unknown
  sync:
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
