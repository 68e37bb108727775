apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"immutable-field","namespace":"argocd"},"spec":{"destination":{"namespace":"immutable-field","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"immutable-field","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:24Z"
  generation: 13
  name: immutable-field
  namespace: argocd
  resourceVersion: "441"
  uid: 09f17bcc-89fb-4dff-b260-a9d2ce7e4b3d
spec:
  destination:
    namespace: immutable-field
    server: https://kubernetes.default.svc
  project: default
  source:
    path: immutable-field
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
      path: immutable-field
      repoURL: git://127.0.0.1/incidents
  operationState:
    finishedAt: "2026-12-25T17:18:37Z"
    message: 'one or more objects failed to apply, reason: error when patching "/dev/shm/2258875212":
      Deployment.apps "web" is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"web","tier":"front"}}:
      field is immutable'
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
      - group: apps
        hookPhase: Failed
        images:
        - registry.example.com/web:1
        kind: Deployment
        message: 'error when patching "/dev/shm/2258875212": Deployment.apps "web"
          is invalid: spec.selector: Invalid value: {"matchLabels":{"app":"web","tier":"front"}}:
          field is immutable'
        name: web
        namespace: immutable-field
        status: SyncFailed
        syncPhase: Sync
        version: v1
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      source:
        path: immutable-field
        repoURL: git://127.0.0.1/incidents
  reconciledAt: "2026-12-25T17:18:37Z"
  resourceHealthSource: appTree
  resources:
  - group: apps
    kind: Deployment
    name: web
    namespace: immutable-field
    status: OutOfSync
    version: v1
  sourceType: Directory
  summary:
    images:
    - registry.example.com/web:1
  sync:
    comparedTo:
      destination:
        namespace: immutable-field
        server: https://kubernetes.default.svc
      source:
        path: immutable-field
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
      argocd.argoproj.io/tracking-id: immutable-field:apps/Deployment:immutable-field/web
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"immutable-field:apps/Deployment:immutable-field/web"},"name":"web","namespace":"immutable-field"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"image":"registry.example.com/web:1","name":"main"}]}}}}
    creationTimestamp: "2026-12-25T17:18:27Z"
    generation: 1
    name: web
    namespace: immutable-field
    resourceVersion: "288"
    uid: 18fb312e-db38-4012-828d-da55accf1b8f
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
      argocd.argoproj.io/tracking-id: immutable-field:apps/Deployment:immutable-field/web
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T17:18:27Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 76ffd8f5c
    name: web-76ffd8f5c
    namespace: immutable-field
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: 18fb312e-db38-4012-828d-da55accf1b8f
    resourceVersion: "284"
    uid: 8f0fe78e-1b8d-4687-8f64-6fb820769524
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
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:27Z"
    generateName: web-76ffd8f5c-
    generation: 1
    labels:
      app: web
      pod-template-hash: 76ffd8f5c
    name: web-76ffd8f5c-gk4dx
    namespace: immutable-field
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-76ffd8f5c
      uid: 8f0fe78e-1b8d-4687-8f64-6fb820769524
    resourceVersion: "281"
    uid: 24d6b78e-25a5-4e0a-992a-bc16e8ea6e52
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
        name: kube-api-access-qt2kb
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
    - name: kube-api-access-qt2kb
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
    name: web-76ffd8f5c-kb8hf
    namespace: immutable-field
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-76ffd8f5c
      uid: 8f0fe78e-1b8d-4687-8f64-6fb820769524
    resourceVersion: "275"
    uid: 3d3532f8-53da-47e3-9b2e-cca34435e7db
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
        name: kube-api-access-br4cd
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
    - name: kube-api-access-br4cd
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
  firstTimestamp: "2026-12-25T17:18:27Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-76ffd8f5c
    namespace: immutable-field
    resourceVersion: "245"
    uid: 8f0fe78e-1b8d-4687-8f64-6fb820769524
  kind: Event
  lastTimestamp: "2026-12-25T17:18:27Z"
  message: 'Created pod: web-76ffd8f5c-kb8hf'
  metadata:
    creationTimestamp: "2026-12-25T17:18:27Z"
    name: web-76ffd8f5c.18f48ec0274df240
    namespace: immutable-field
    resourceVersion: "265"
    uid: 35556ab9-5a93-418a-b4c6-ca577df56453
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
    namespace: immutable-field
    resourceVersion: "245"
    uid: 8f0fe78e-1b8d-4687-8f64-6fb820769524
  kind: Event
  lastTimestamp: "2026-12-25T17:18:27Z"
  message: 'Created pod: web-76ffd8f5c-gk4dx'
  metadata:
    creationTimestamp: "2026-12-25T17:18:27Z"
    name: web-76ffd8f5c.18f48ec02969b2f0
    namespace: immutable-field
    resourceVersion: "266"
    uid: 91b48b70-b509-46c2-954c-ef0f8cb8c391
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
    namespace: immutable-field
    resourceVersion: "241"
    uid: 18fb312e-db38-4012-828d-da55accf1b8f
  kind: Event
  lastTimestamp: "2026-12-25T17:18:27Z"
  message: Scaled up replica set web-76ffd8f5c from 0 to 2
  metadata:
    creationTimestamp: "2026-12-25T17:18:27Z"
    name: web.18f48ec02379b424
    namespace: immutable-field
    resourceVersion: "255"
    uid: c7450432-6f32-40b7-9533-5bc50871f343
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
