apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"missing-crd","namespace":"argocd"},"spec":{"destination":{"namespace":"missing-crd","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"missing-crd","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:34Z"
  generation: 6
  name: missing-crd
  namespace: argocd
  resourceVersion: "437"
  uid: bc55aaef-b11d-41fe-9142-3423b21f0660
spec:
  destination:
    namespace: missing-crd
    server: https://kubernetes.default.svc
  project: default
  source:
    path: missing-crd
    repoURL: git://127.0.0.1/incidents
status:
  controllerNamespace: argocd
  health:
    lastTransitionTime: "2026-12-25T17:18:34Z"
    status: Missing
  operationState:
    finishedAt: "2026-12-25T17:18:37Z"
    message: one or more synchronization tasks are not valid
    operation:
      initiatedBy: {}
      retry: {}
      sync:
        prune: true
        revision: 93278a8b80212573265bde26c8456243f94b7e7d
    phase: Failed
    startedAt: "2026-12-25T17:18:36Z"
    syncResult:
      resources:
      - group: monitoring.coreos.com
        kind: ServiceMonitor
        message: The Kubernetes API could not find monitoring.coreos.com/ServiceMonitor
          for requested resource missing-crd/web. Make sure the "ServiceMonitor" CRD
          is installed on the destination cluster.
        name: web
        namespace: missing-crd
        status: SyncFailed
        syncPhase: Sync
        version: v1
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      source:
        path: missing-crd
        repoURL: git://127.0.0.1/incidents
  reconciledAt: "2026-12-25T17:18:37Z"
  resourceHealthSource: appTree
  resources:
  - group: monitoring.coreos.com
    kind: ServiceMonitor
    name: web
    namespace: missing-crd
    status: OutOfSync
    version: v1
  sourceType: Directory
  sync:
    comparedTo:
      destination:
        namespace: missing-crd
        server: https://kubernetes.default.svc
      source:
        path: missing-crd
        repoURL: git://127.0.0.1/incidents
    revision: 93278a8b80212573265bde26c8456243f94b7e7d
    status: OutOfSync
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
