apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"stuck-prune","namespace":"argocd"},"spec":{"destination":{"namespace":"stuck-prune","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"stuck-prune","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:24Z"
  generation: 14
  name: stuck-prune
  namespace: argocd
  resourceVersion: "629"
  uid: 32925a76-f054-490e-89e9-87a5127ba8a3
operation:
  sync:
    prune: true
    revision: 93278a8b80212573265bde26c8456243f94b7e7d
spec:
  destination:
    namespace: stuck-prune
    server: https://kubernetes.default.svc
  project: default
  source:
    path: stuck-prune
    repoURL: git://127.0.0.1/incidents
status:
  controllerNamespace: argocd
  health:
    lastTransitionTime: "2026-12-25T17:18:40Z"
    status: Progressing
  history:
  - deployStartedAt: "2026-12-25T17:18:26Z"
    deployedAt: "2026-12-25T17:18:27Z"
    id: 0
    initiatedBy: {}
    revision: d21c2c387a537adae96049fdbba6935363572a74
    source:
      path: stuck-prune
      repoURL: git://127.0.0.1/incidents
  operationState:
    message: waiting for deletion of /ConfigMap/legacy
    operation:
      initiatedBy: {}
      retry: {}
      sync:
        prune: true
        revision: 93278a8b80212573265bde26c8456243f94b7e7d
    phase: Running
    startedAt: "2026-12-25T17:18:39Z"
    syncResult:
      resources:
      - group: ""
        hookPhase: Succeeded
        kind: ConfigMap
        message: pruned
        name: legacy
        namespace: stuck-prune
        status: Pruned
        syncPhase: Sync
        version: v1
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      source:
        path: stuck-prune
        repoURL: git://127.0.0.1/incidents
  reconciledAt: "2026-12-25T17:18:34Z"
  resourceHealthSource: appTree
  resources:
  - kind: ConfigMap
    name: legacy
    namespace: stuck-prune
    requiresPruning: true
    status: OutOfSync
    version: v1
  - kind: ConfigMap
    name: settings
    namespace: stuck-prune
    status: OutOfSync
    syncWave: 1
    version: v1
  sourceType: Directory
  sync:
    comparedTo:
      destination:
        namespace: stuck-prune
        server: https://kubernetes.default.svc
      source:
        path: stuck-prune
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
items:
- apiVersion: v1
  data:
    mode: fast
  kind: ConfigMap
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: stuck-prune:/ConfigMap:stuck-prune/legacy
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","data":{"mode":"fast"},"kind":"ConfigMap","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"stuck-prune:/ConfigMap:stuck-prune/legacy"},"finalizers":["example.com/backup"],"name":"legacy","namespace":"stuck-prune"}}
    creationTimestamp: "2026-12-25T17:18:27Z"
    deletionGracePeriodSeconds: 0
    deletionTimestamp: "2026-12-25T17:18:40Z"
    finalizers:
    - example.com/backup
    name: legacy
    namespace: stuck-prune
    resourceVersion: "571"
    uid: 8833161f-01b6-4e6e-93b1-6280c3566365
- apiVersion: v1
  data:
    mode: fast
  kind: ConfigMap
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: stuck-prune:/ConfigMap:stuck-prune/settings
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","data":{"mode":"fast"},"kind":"ConfigMap","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"stuck-prune:/ConfigMap:stuck-prune/settings"},"name":"settings","namespace":"stuck-prune"}}
    creationTimestamp: "2026-12-25T17:18:27Z"
    name: settings
    namespace: stuck-prune
    resourceVersion: "242"
    uid: 676ad348-5589-42ea-bfae-5b882559929f
kind: List
metadata:
  resourceVersion: ""
