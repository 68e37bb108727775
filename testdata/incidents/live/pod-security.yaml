apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"pod-security","namespace":"argocd"},"spec":{"destination":{"namespace":"pod-security","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"pod-security","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:34Z"
  generation: 8
  name: pod-security
  namespace: argocd
  resourceVersion: "519"
  uid: d8078403-ee10-4dbb-99da-fd7e8933f3fa
spec:
  destination:
    namespace: pod-security
    server: https://kubernetes.default.svc
  project: default
  source:
    path: pod-security
    repoURL: git://127.0.0.1/incidents
status:
  controllerNamespace: argocd
  health:
    lastTransitionTime: "2026-12-25T17:18:39Z"
    status: Progressing
  history:
  - deployStartedAt: "2026-12-25T17:18:38Z"
    deployedAt: "2026-12-25T17:18:38Z"
    id: 0
    initiatedBy: {}
    revision: 93278a8b80212573265bde26c8456243f94b7e7d
    source:
      path: pod-security
      repoURL: git://127.0.0.1/incidents
  operationState:
    finishedAt: "2026-12-25T17:18:39Z"
    message: successfully synced (all tasks run)
    operation:
      initiatedBy: {}
      retry: {}
      sync:
        prune: true
        revision: 93278a8b80212573265bde26c8456243f94b7e7d
    phase: Succeeded
    startedAt: "2026-12-25T17:18:38Z"
    syncResult:
      resources:
      - group: apps
        hookPhase: Running
        images:
        - registry.example.com/database:1
        kind: StatefulSet
        message: statefulset.apps/database created
        name: database
        namespace: pod-security
        status: Synced
        syncPhase: Sync
        version: v1
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      source:
        path: pod-security
        repoURL: git://127.0.0.1/incidents
  reconciledAt: "2026-12-25T17:18:39Z"
  resourceHealthSource: appTree
  resources:
  - group: apps
    kind: StatefulSet
    name: database
    namespace: pod-security
    status: Synced
    version: v1
  sourceType: Directory
  sync:
    comparedTo:
      destination:
        namespace: pod-security
        server: https://kubernetes.default.svc
      source:
        path: pod-security
        repoURL: git://127.0.0.1/incidents
    revision: 93278a8b80212573265bde26c8456243f94b7e7d
    status: Synced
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
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: pod-security:apps/StatefulSet:pod-security/database
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"pod-security:apps/StatefulSet:pod-security/database"},"name":"database","namespace":"pod-security"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"database"}},"template":{"metadata":{"labels":{"app":"database"}},"spec":{"containers":[{"image":"registry.example.com/database:1","name":"main"}]}}}}
    creationTimestamp: "2026-12-25T17:18:38Z"
    generation: 1
    name: database
    namespace: pod-security
    resourceVersion: "483"
    uid: cdb7a696-3864-4ae4-8a89-602db6d09978
  spec:
    persistentVolumeClaimRetentionPolicy:
      whenDeleted: Retain
      whenScaled: Retain
    podManagementPolicy: OrderedReady
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: database
    serviceName: ""
    template:
      metadata:
        labels:
          app: database
      spec:
        containers:
        - image: registry.example.com/database:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    updateStrategy:
      rollingUpdate:
        partition: 0
      type: RollingUpdate
  status:
    availableReplicas: 0
    collisionCount: 0
    currentRevision: database-cbb545dbd
    observedGeneration: 1
    replicas: 0
    updateRevision: database-cbb545dbd
- apiVersion: v1
  count: 13
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:39Z"
  involvedObject:
    apiVersion: apps/v1
    kind: StatefulSet
    name: database
    namespace: pod-security
    resourceVersion: "476"
    uid: cdb7a696-3864-4ae4-8a89-602db6d09978
  kind: Event
  lastTimestamp: "2026-12-25T17:18:59Z"
  message: 'create Pod database-0 in StatefulSet database failed error: pods "database-0"
    is forbidden: violates PodSecurity "restricted:latest": allowPrivilegeEscalation
    != false (container "main" must set securityContext.allowPrivilegeEscalation=false),
    unrestricted capabilities (container "main" must set securityContext.capabilities.drop=["ALL"]),
    runAsNonRoot != true (pod or container "main" must set securityContext.runAsNonRoot=true),
    seccompProfile (pod or container "main" must set securityContext.seccompProfile.type
    to "RuntimeDefault" or "Localhost")'
  metadata:
    creationTimestamp: "2026-12-25T17:18:39Z"
    name: database.18f48ec2e8d06889
    namespace: pod-security
    resourceVersion: "680"
    uid: 40022219-b956-4822-aaaa-8b4076820a26
  reason: FailedCreate
  reportingComponent: statefulset-controller
  reportingInstance: ""
  source:
    component: statefulset-controller
  type: Warning
kind: List
metadata:
  resourceVersion: ""
