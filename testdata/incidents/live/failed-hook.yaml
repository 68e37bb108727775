apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"failed-hook","namespace":"argocd"},"spec":{"destination":{"namespace":"failed-hook","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"failed-hook","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:24Z"
  generation: 15
  name: failed-hook
  namespace: argocd
  resourceVersion: "480"
  uid: 1e2a2fe1-8cff-4da1-8f3a-4d28de40a0ef
spec:
  destination:
    namespace: failed-hook
    server: https://kubernetes.default.svc
  project: default
  source:
    path: failed-hook
    repoURL: git://127.0.0.1/incidents
status:
  controllerNamespace: argocd
  health:
    lastTransitionTime: "2026-12-25T17:18:27Z"
    status: Healthy
  history:
  - deployStartedAt: "2026-12-25T17:18:26Z"
    deployedAt: "2026-12-25T17:18:27Z"
    id: 0
    initiatedBy: {}
    revision: d21c2c387a537adae96049fdbba6935363572a74
    source:
      path: failed-hook
      repoURL: git://127.0.0.1/incidents
  operationState:
    finishedAt: "2026-12-25T17:18:38Z"
    message: one or more synchronization tasks completed unsuccessfully
    operation:
      initiatedBy: {}
      retry: {}
      sync:
        prune: true
        revision: 93278a8b80212573265bde26c8456243f94b7e7d
    phase: Failed
    startedAt: "2026-12-25T17:18:35Z"
    syncResult:
      resources:
      - group: batch
        hookPhase: Failed
        hookType: PreSync
        images:
        - registry.example.com/migrate:broken
        kind: Job
        message: Job has reached the specified backoff limit
        name: migrate
        namespace: failed-hook
        status: Synced
        syncPhase: PreSync
        version: v1
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      source:
        path: failed-hook
        repoURL: git://127.0.0.1/incidents
  reconciledAt: "2026-12-25T17:18:38Z"
  resourceHealthSource: appTree
  resources:
  - group: apps
    kind: Deployment
    name: web
    namespace: failed-hook
    status: OutOfSync
    version: v1
  - group: batch
    hook: true
    kind: Job
    name: migrate
    namespace: failed-hook
    requiresPruning: true
    version: v1
  sourceType: Directory
  summary:
    images:
    - registry.example.com/migrate:broken
    - registry.example.com/web:1
  sync:
    comparedTo:
      destination:
        namespace: failed-hook
        server: https://kubernetes.default.svc
      source:
        path: failed-hook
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
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: failed-hook:apps/Deployment:failed-hook/web
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"failed-hook:apps/Deployment:failed-hook/web"},"name":"web","namespace":"failed-hook"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"registry.example.com/web:1","name":"main"}]}}}}
    creationTimestamp: "2026-12-25T17:18:27Z"
    generation: 1
    name: web
    namespace: failed-hook
    resourceVersion: "279"
    uid: 76f7dddc-8026-4e60-95e0-a40b2c2a4200
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: registry.example.com/web:1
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
  status:
    availableReplicas: 2
    conditions:
    - lastTransitionTime: "2026-12-25T17:18:27Z"
      lastUpdateTime: "2026-12-25T17:18:27Z"
      message: Deployment has minimum availability.
      reason: MinimumReplicasAvailable
      status: "True"
      type: Available
    - lastTransitionTime: "2026-12-25T17:18:27Z"
      lastUpdateTime: "2026-12-25T17:18:27Z"
      message: ReplicaSet "web-76ffd8f5c" has successfully progressed.
      reason: NewReplicaSetAvailable
      status: "True"
      type: Progressing
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: failed-hook:apps/Deployment:failed-hook/web
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T17:18:27Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 76ffd8f5c
    name: web-76ffd8f5c
    namespace: failed-hook
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: 76f7dddc-8026-4e60-95e0-a40b2c2a4200
    resourceVersion: "277"
    uid: 1b644a1c-40ed-46a3-be6e-8e540db6fefb
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: web
        pod-template-hash: 76ffd8f5c
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 76ffd8f5c
      spec:
        containers:
        - image: registry.example.com/web:1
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
  status:
    availableReplicas: 2
    fullyLabeledReplicas: 2
    observedGeneration: 1
    readyReplicas: 2
    replicas: 2
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      argocd.argoproj.io/hook: PreSync
      argocd.argoproj.io/tracking-id: failed-hook:batch/Job:failed-hook/migrate
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"batch/v1","kind":"Job","metadata":{"annotations":{"argocd.argoproj.io/hook":"PreSync","argocd.argoproj.io/tracking-id":"failed-hook:batch/Job:failed-hook/migrate"},"finalizers":["argocd.argoproj.io/hook-finalizer"],"name":"migrate","namespace":"failed-hook"},"spec":{"backoffLimit":0,"template":{"metadata":{"labels":{"app":"migrate"}},"spec":{"containers":[{"image":"registry.example.com/migrate:broken","name":"main"}],"restartPolicy":"Never"}}}}
    creationTimestamp: "2026-12-25T17:18:36Z"
    generation: 1
    labels:
      app: migrate
      batch.kubernetes.io/controller-uid: 34466fce-ad04-467a-9e0f-5ceba524630e
      batch.kubernetes.io/job-name: migrate
      controller-uid: 34466fce-ad04-467a-9e0f-5ceba524630e
      job-name: migrate
    name: migrate
    namespace: failed-hook
    resourceVersion: "470"
    uid: 34466fce-ad04-467a-9e0f-5ceba524630e
  spec:
    backoffLimit: 0
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels:
        batch.kubernetes.io/controller-uid: 34466fce-ad04-467a-9e0f-5ceba524630e
    suspend: false
    template:
      metadata:
        labels:
          app: migrate
          batch.kubernetes.io/controller-uid: 34466fce-ad04-467a-9e0f-5ceba524630e
          batch.kubernetes.io/job-name: migrate
          controller-uid: 34466fce-ad04-467a-9e0f-5ceba524630e
          job-name: migrate
      spec:
        containers:
        - image: registry.example.com/migrate:broken
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastProbeTime: "2026-12-25T17:18:37Z"
      lastTransitionTime: "2026-12-25T17:18:37Z"
      message: Job has reached the specified backoff limit
      reason: BackoffLimitExceeded
      status: "True"
      type: FailureTarget
    - lastProbeTime: "2026-12-25T17:18:37Z"
      lastTransitionTime: "2026-12-25T17:18:37Z"
      message: Job has reached the specified backoff limit
      reason: BackoffLimitExceeded
      status: "True"
      type: Failed
    failed: 1
    ready: 0
    startTime: "2026-12-25T17:18:36Z"
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:36Z"
    generateName: migrate-
    generation: 1
    labels:
      app: migrate
      batch.kubernetes.io/controller-uid: 34466fce-ad04-467a-9e0f-5ceba524630e
      batch.kubernetes.io/job-name: migrate
      controller-uid: 34466fce-ad04-467a-9e0f-5ceba524630e
      job-name: migrate
    name: migrate-6fqbn
    namespace: failed-hook
    ownerReferences:
    - apiVersion: batch/v1
      blockOwnerDeletion: true
      controller: true
      kind: Job
      name: migrate
      uid: 34466fce-ad04-467a-9e0f-5ceba524630e
    resourceVersion: "440"
    uid: bbea80c2-3fb1-45fe-8258-02c880ced2c1
  spec:
    containers:
    - image: registry.example.com/migrate:broken
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-kbt6w
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-kbt6w
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T17:18:36Z"
      status: "False"
      type: Ready
    containerStatuses:
    - image: registry.example.com/migrate:broken
      imageID: ""
      lastState: {}
      name: main
      ready: false
      restartCount: 0
      state:
        terminated:
          exitCode: 1
          finishedAt: "2026-12-25T17:18:36Z"
          startedAt: "2026-12-25T17:18:36Z"
    phase: Failed
    qosClass: BestEffort
    startTime: "2026-12-25T17:18:36Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:27Z"
    generateName: web-76ffd8f5c-
    generation: 1
    labels:
      app: web
      pod-template-hash: 76ffd8f5c
    name: web-76ffd8f5c-65jgc
    namespace: failed-hook
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-76ffd8f5c
      uid: 1b644a1c-40ed-46a3-be6e-8e540db6fefb
    resourceVersion: "262"
    uid: c82e710d-ed38-4261-a076-b626d099287c
  spec:
    containers:
    - image: registry.example.com/web:1
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-9pb97
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-9pb97
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T17:18:27Z"
      status: "True"
      type: Ready
    containerStatuses:
    - image: registry.example.com/web:1
      imageID: ""
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-25T17:18:27Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-25T17:18:27Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:27Z"
    generateName: web-76ffd8f5c-
    generation: 1
    labels:
      app: web
      pod-template-hash: 76ffd8f5c
    name: web-76ffd8f5c-p2dwt
    namespace: failed-hook
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-76ffd8f5c
      uid: 1b644a1c-40ed-46a3-be6e-8e540db6fefb
    resourceVersion: "270"
    uid: 9725ebf4-db2d-41e2-a605-36ff99c95a2a
  spec:
    containers:
    - image: registry.example.com/web:1
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-vnkg2
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes:
    - name: kube-api-access-vnkg2
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken:
            expirationSeconds: 3607
            path: token
        - configMap:
            items:
            - key: ca.crt
              path: ca.crt
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef:
                apiVersion: v1
                fieldPath: metadata.namespace
              path: namespace
  status:
    conditions:
    - lastProbeTime: null
      lastTransitionTime: "2026-12-25T17:18:27Z"
      status: "True"
      type: Ready
    containerStatuses:
    - image: registry.example.com/web:1
      imageID: ""
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2026-12-25T17:18:27Z"
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-25T17:18:27Z"
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:36Z"
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: migrate
    namespace: failed-hook
    resourceVersion: "397"
    uid: 34466fce-ad04-467a-9e0f-5ceba524630e
  kind: Event
  lastTimestamp: "2026-12-25T17:18:36Z"
  message: 'Created pod: migrate-6fqbn'
  metadata:
    creationTimestamp: "2026-12-25T17:18:36Z"
    name: migrate.18f48ec2528acca8
    namespace: failed-hook
    resourceVersion: "399"
    uid: 1f60a93c-a2a1-4da4-a676-d917f5ea28bf
  reason: SuccessfulCreate
  reportingComponent: job-controller
  reportingInstance: ""
  source:
    component: job-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:37Z"
  involvedObject:
    apiVersion: batch/v1
    kind: Job
    name: migrate
    namespace: failed-hook
    resourceVersion: "439"
    uid: 34466fce-ad04-467a-9e0f-5ceba524630e
  kind: Event
  lastTimestamp: "2026-12-25T17:18:37Z"
  message: Job has reached the specified backoff limit
  metadata:
    creationTimestamp: "2026-12-25T17:18:37Z"
    name: migrate.18f48ec2997c661a
    namespace: failed-hook
    resourceVersion: "443"
    uid: 49e265c0-ed99-4c83-bda7-a55d0cdca8c4
  reason: BackoffLimitExceeded
  reportingComponent: job-controller
  reportingInstance: ""
  source:
    component: job-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:27Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-76ffd8f5c
    namespace: failed-hook
    resourceVersion: "244"
    uid: 1b644a1c-40ed-46a3-be6e-8e540db6fefb
  kind: Event
  lastTimestamp: "2026-12-25T17:18:27Z"
  message: 'Created pod: web-76ffd8f5c-65jgc'
  metadata:
    creationTimestamp: "2026-12-25T17:18:27Z"
    name: web-76ffd8f5c.18f48ec024857ad5
    namespace: failed-hook
    resourceVersion: "254"
    uid: fe885425-302a-4416-85e1-a4f5db6b2463
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:27Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-76ffd8f5c
    namespace: failed-hook
    resourceVersion: "244"
    uid: 1b644a1c-40ed-46a3-be6e-8e540db6fefb
  kind: Event
  lastTimestamp: "2026-12-25T17:18:27Z"
  message: 'Created pod: web-76ffd8f5c-p2dwt'
  metadata:
    creationTimestamp: "2026-12-25T17:18:27Z"
    name: web-76ffd8f5c.18f48ec02699bb23
    namespace: failed-hook
    resourceVersion: "259"
    uid: e49b3c86-a151-460e-a9e2-5fb2a989379f
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:27Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: web
    namespace: failed-hook
    resourceVersion: "239"
    uid: 76f7dddc-8026-4e60-95e0-a40b2c2a4200
  kind: Event
  lastTimestamp: "2026-12-25T17:18:27Z"
  message: Scaled up replica set web-76ffd8f5c from 0 to 2
  metadata:
    creationTimestamp: "2026-12-25T17:18:27Z"
    name: web.18f48ec0223bfe39
    namespace: failed-hook
    resourceVersion: "250"
    uid: 9fe4b5a1-225c-4dce-b0fd-af349e2c6dde
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
