apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"stuck-wave","namespace":"argocd"},"spec":{"destination":{"namespace":"stuck-wave","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"stuck-wave","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:34Z"
  generation: 9
  name: stuck-wave
  namespace: argocd
  resourceVersion: "660"
  uid: b2ec987b-83b4-4c21-8d99-0b03464b8d6c
operation:
  sync:
    prune: true
    revision: 93278a8b80212573265bde26c8456243f94b7e7d
spec:
  destination:
    namespace: stuck-wave
    server: https://kubernetes.default.svc
  project: default
  source:
    path: stuck-wave
    repoURL: git://127.0.0.1/incidents
status:
  controllerNamespace: argocd
  health:
    lastTransitionTime: "2026-12-25T17:18:43Z"
    status: Progressing
  operationState:
    message: waiting for healthy state of apps/Deployment/api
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
        message: configmap/settings created
        name: settings
        namespace: stuck-wave
        status: Synced
        syncPhase: Sync
        version: v1
      - group: apps
        hookPhase: Running
        images:
        - registry.example.com/api:broken
        kind: Deployment
        message: deployment.apps/api created
        name: api
        namespace: stuck-wave
        status: Synced
        syncPhase: Sync
        version: v1
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      source:
        path: stuck-wave
        repoURL: git://127.0.0.1/incidents
  reconciledAt: "2026-12-25T17:18:34Z"
  resourceHealthSource: appTree
  resources:
  - kind: ConfigMap
    name: settings
    namespace: stuck-wave
    status: Synced
    version: v1
  - group: apps
    kind: Deployment
    name: api
    namespace: stuck-wave
    status: Synced
    syncWave: 1
    version: v1
  - group: apps
    kind: Deployment
    name: web
    namespace: stuck-wave
    status: OutOfSync
    syncWave: 2
    version: v1
  sourceType: Directory
  summary:
    images:
    - registry.example.com/api:broken
  sync:
    comparedTo:
      destination:
        namespace: stuck-wave
        server: https://kubernetes.default.svc
      source:
        path: stuck-wave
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
      argocd.argoproj.io/sync-wave: "1"
      argocd.argoproj.io/tracking-id: stuck-wave:apps/Deployment:stuck-wave/api
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"argocd.argoproj.io/sync-wave":"1","argocd.argoproj.io/tracking-id":"stuck-wave:apps/Deployment:stuck-wave/api"},"name":"api","namespace":"stuck-wave"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"api"}},"template":{"metadata":{"labels":{"app":"api"}},"spec":{"containers":[{"image":"registry.example.com/api:broken","name":"main"}]}}}}
    creationTimestamp: "2026-12-25T17:18:43Z"
    generation: 1
    name: api
    namespace: stuck-wave
    resourceVersion: "655"
    uid: 2f3e3e6f-a643-4557-a633-5b2192ee956b
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: api
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: api
      spec:
        containers:
        - image: registry.example.com/api:broken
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
    conditions:
    - lastTransitionTime: "2026-12-25T17:18:43Z"
      lastUpdateTime: "2026-12-25T17:18:43Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T17:18:43Z"
      lastUpdateTime: "2026-12-25T17:18:43Z"
      message: ReplicaSet "api-5bd866554c" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 1
    replicas: 2
    unavailableReplicas: 2
    updatedReplicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      argocd.argoproj.io/sync-wave: "1"
      argocd.argoproj.io/tracking-id: stuck-wave:apps/Deployment:stuck-wave/api
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T17:18:43Z"
    generation: 1
    labels:
      app: api
      pod-template-hash: 5bd866554c
    name: api-5bd866554c
    namespace: stuck-wave
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: api
      uid: 2f3e3e6f-a643-4557-a633-5b2192ee956b
    resourceVersion: "654"
    uid: 46777e1f-dd12-479a-9e12-3eb4a81b53a5
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: api
        pod-template-hash: 5bd866554c
    template:
      metadata:
        labels:
          app: api
          pod-template-hash: 5bd866554c
      spec:
        containers:
        - image: registry.example.com/api:broken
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
    fullyLabeledReplicas: 2
    observedGeneration: 1
    replicas: 2
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:43Z"
    generateName: api-5bd866554c-
    generation: 1
    labels:
      app: api
      pod-template-hash: 5bd866554c
    name: api-5bd866554c-dg7kz
    namespace: stuck-wave
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: api-5bd866554c
      uid: 46777e1f-dd12-479a-9e12-3eb4a81b53a5
    resourceVersion: "651"
    uid: 5a5c6281-0cc8-4073-8388-4ec0cd3cb883
  spec:
    containers:
    - image: registry.example.com/api:broken
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-vlfvf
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
    - name: kube-api-access-vlfvf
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
      lastTransitionTime: "2026-12-25T17:18:43Z"
      status: "False"
      type: Ready
    containerStatuses:
    - image: registry.example.com/api:broken
      imageID: ""
      lastState: {}
      name: main
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: CrashLoopBackOff
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-25T17:18:43Z"
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:43Z"
    generateName: api-5bd866554c-
    generation: 1
    labels:
      app: api
      pod-template-hash: 5bd866554c
    name: api-5bd866554c-hlmc6
    namespace: stuck-wave
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: api-5bd866554c
      uid: 46777e1f-dd12-479a-9e12-3eb4a81b53a5
    resourceVersion: "648"
    uid: e83ab9de-8992-4b88-98ff-c7361854dd2b
  spec:
    containers:
    - image: registry.example.com/api:broken
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-9rlcw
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
    - name: kube-api-access-9rlcw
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
      lastTransitionTime: "2026-12-25T17:18:43Z"
      status: "False"
      type: Ready
    containerStatuses:
    - image: registry.example.com/api:broken
      imageID: ""
      lastState: {}
      name: main
      ready: false
      restartCount: 0
      state:
        waiting:
          reason: CrashLoopBackOff
    phase: Running
    qosClass: BestEffort
    startTime: "2026-12-25T17:18:43Z"
- apiVersion: v1
  data:
    mode: fast
  kind: ConfigMap
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: stuck-wave:/ConfigMap:stuck-wave/settings
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","data":{"mode":"fast"},"kind":"ConfigMap","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"stuck-wave:/ConfigMap:stuck-wave/settings"},"name":"settings","namespace":"stuck-wave"}}
    creationTimestamp: "2026-12-25T17:18:41Z"
    name: settings
    namespace: stuck-wave
    resourceVersion: "594"
    uid: 7a7730ab-8a7d-4a7e-accd-2fadc859c5a7
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:43Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: api-5bd866554c
    namespace: stuck-wave
    resourceVersion: "640"
    uid: 46777e1f-dd12-479a-9e12-3eb4a81b53a5
  kind: Event
  lastTimestamp: "2026-12-25T17:18:43Z"
  message: 'Created pod: api-5bd866554c-hlmc6'
  metadata:
    creationTimestamp: "2026-12-25T17:18:43Z"
    name: api-5bd866554c.18f48ec3e6593862
    namespace: stuck-wave
    resourceVersion: "645"
    uid: 936ac0a8-9b4c-40c5-827e-68dddd76ea2a
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:43Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: api-5bd866554c
    namespace: stuck-wave
    resourceVersion: "640"
    uid: 46777e1f-dd12-479a-9e12-3eb4a81b53a5
  kind: Event
  lastTimestamp: "2026-12-25T17:18:43Z"
  message: 'Created pod: api-5bd866554c-dg7kz'
  metadata:
    creationTimestamp: "2026-12-25T17:18:43Z"
    name: api-5bd866554c.18f48ec3e7734e8c
    namespace: stuck-wave
    resourceVersion: "650"
    uid: cb4338f2-e804-4aba-b1d6-338d8c6d6d18
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:43Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: api
    namespace: stuck-wave
    resourceVersion: "639"
    uid: 2f3e3e6f-a643-4557-a633-5b2192ee956b
  kind: Event
  lastTimestamp: "2026-12-25T17:18:43Z"
  message: Scaled up replica set api-5bd866554c from 0 to 2
  metadata:
    creationTimestamp: "2026-12-25T17:18:43Z"
    name: api.18f48ec3e515b339
    namespace: stuck-wave
    resourceVersion: "641"
    uid: df53c03f-180a-403d-bd4a-505e638dbb65
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
