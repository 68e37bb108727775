apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"hook-without-account","namespace":"argocd"},"spec":{"destination":{"namespace":"hook-without-account","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"hook-without-account","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:33Z"
  generation: 6
  name: hook-without-account
  namespace: argocd
  resourceVersion: "494"
  uid: c1adf6a2-bc40-43a7-93f2-6ed9be596aca
operation:
  sync:
    prune: true
    revision: 93278a8b80212573265bde26c8456243f94b7e7d
spec:
  destination:
    namespace: hook-without-account
    server: https://kubernetes.default.svc
  project: default
  source:
    path: hook-without-account
    repoURL: git://127.0.0.1/incidents
status:
  controllerNamespace: argocd
  health:
    lastTransitionTime: "2026-12-25T17:18:34Z"
    status: Missing
  operationState:
    message: waiting for completion of hook batch/Job/migrate
    operation:
      initiatedBy: {}
      retry: {}
      sync:
        prune: true
        revision: 93278a8b80212573265bde26c8456243f94b7e7d
    phase: Running
    startedAt: "2026-12-25T17:18:36Z"
    syncResult:
      resources:
      - group: batch
        hookPhase: Running
        hookType: PreSync
        images:
        - registry.example.com/migrate:1
        kind: Job
        message: job.batch/migrate created
        name: migrate
        namespace: hook-without-account
        status: Synced
        syncPhase: PreSync
        version: v1
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      source:
        path: hook-without-account
        repoURL: git://127.0.0.1/incidents
  reconciledAt: "2026-12-25T17:18:33Z"
  resourceHealthSource: appTree
  resources:
  - kind: ConfigMap
    name: settings
    namespace: hook-without-account
    status: OutOfSync
    version: v1
  - group: batch
    hook: true
    kind: Job
    name: migrate
    namespace: hook-without-account
    requiresPruning: true
    version: v1
  sourceType: Directory
  sync:
    comparedTo:
      destination:
        namespace: hook-without-account
        server: https://kubernetes.default.svc
      source:
        path: hook-without-account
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
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      argocd.argoproj.io/hook: PreSync
      argocd.argoproj.io/tracking-id: hook-without-account:batch/Job:hook-without-account/migrate
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"Job","metadata":{"annotations":{"argocd.argoproj.io/hook":"PreSync","argocd.argoproj.io/tracking-id":"hook-without-account:batch/Job:hook-without-account/migrate"},"finalizers":["argocd.argoproj.io/hook-finalizer"],"name":"migrate","namespace":"hook-without-account"},"spec":{"backoffLimit":0,"template":{"metadata":{"labels":{"app":"migrate"}},"spec":{"containers":[{"image":"registry.example.com/migrate:1","name":"main"}],"restartPolicy":"Never","serviceAccountName":"migrator"}}}}
    creationTimestamp: "2026-12-25T17:18:37Z"
    finalizers:
    - argocd.argoproj.io/hook-finalizer
    generation: 1
    labels:
      app: migrate
      batch.kubernetes.io/controller-uid: ad3ad9ab-4138-4c0e-beaf-4d14c656c25c
      batch.kubernetes.io/job-name: migrate
      controller-uid: ad3ad9ab-4138-4c0e-beaf-4d14c656c25c
      job-name: migrate
    name: migrate
    namespace: hook-without-account
    resourceVersion: "426"
    uid: ad3ad9ab-4138-4c0e-beaf-4d14c656c25c
  spec:
    backoffLimit: 0
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: ad3ad9ab-4138-4c0e-beaf-4d14c656c25c
    suspend: false
    template:
      metadata:
        labels:
          app: migrate
          batch.kubernetes.io/controller-uid: ad3ad9ab-4138-4c0e-beaf-4d14c656c25c
          batch.kubernetes.io/job-name: migrate
          controller-uid: ad3ad9ab-4138-4c0e-beaf-4d14c656c25c
          job-name: migrate
      spec:
        containers:
        - image: registry.example.com/migrate:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        serviceAccount: migrator
        serviceAccountName: migrator
        terminationGracePeriodSeconds: 30
  status:
    ready: 0
    startTime: "2026-12-25T17:18:37Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  count: 5
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:37Z"
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: migrate
    namespace: hook-without-account
    resourceVersion: "423"
    uid: ad3ad9ab-4138-4c0e-beaf-4d14c656c25c
  kind: Event
  lastTimestamp: "2026-12-25T17:18:52Z"
  message: 'Error creating: pods "migrate-" is forbidden: error looking up service
    account hook-without-account/migrator: serviceaccount "migrator" not found'
  metadata:
    creationTimestamp: "2026-12-25T17:18:37Z"
    name: migrate.18f48ec2767b61a7
    namespace: hook-without-account
    resourceVersion: "677"
    uid: fa92043a-4228-4adb-82e6-3342396aa9f1
  reason: FailedCreate
  reportingComponent: job-controller
  reportingInstance: ""
  source:
    component: job-controller
  type: Warning
kind: List
metadata:
  resourceVersion: ""
