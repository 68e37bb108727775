apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"missing-secret","namespace":"argocd"},"spec":{"destination":{"namespace":"missing-secret","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"missing-secret","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:34Z"
  generation: 8
  name: missing-secret
  namespace: argocd
  resourceVersion: "467"
  uid: b0e42c10-678a-4935-a787-991cbf4a6693
spec:
  destination:
    namespace: missing-secret
    server: https://kubernetes.default.svc
  project: default
  source:
    path: missing-secret
    repoURL: git://127.0.0.1/incidents
status:
  controllerNamespace: argocd
  health:
    lastTransitionTime: "2026-12-25T17:18:38Z"
    status: Progressing
  history:
  - deployStartedAt: "2026-12-25T17:18:37Z"
    deployedAt: "2026-12-25T17:18:37Z"
    id: 0
    initiatedBy: {}
    revision: 93278a8b80212573265bde26c8456243f94b7e7d
    source:
      path: missing-secret
      repoURL: git://127.0.0.1/incidents
  operationState:
    finishedAt: "2026-12-25T17:18:38Z"
    message: successfully synced (all tasks run)
    operation:
      initiatedBy: {}
      retry: {}
      sync:
        prune: true
        revision: 93278a8b80212573265bde26c8456243f94b7e7d
    phase: Succeeded
    startedAt: "2026-12-25T17:18:37Z"
    syncResult:
      resources:
      - group: apps
        hookPhase: Running
        images:
        - registry.example.com/web:1
        kind: Deployment
        message: deployment.apps/web created
        name: web
        namespace: missing-secret
        status: Synced
        syncPhase: Sync
        version: v1
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      source:
        path: missing-secret
        repoURL: git://127.0.0.1/incidents
  reconciledAt: "2026-12-25T17:18:38Z"
  resourceHealthSource: appTree
  resources:
  - group: apps
    kind: Deployment
    name: web
    namespace: missing-secret
    status: Synced
    version: v1
  sourceType: Directory
  summary:
    images:
    - registry.example.com/web:1
  sync:
    comparedTo:
      destination:
        namespace: missing-secret
        server: https://kubernetes.default.svc
      source:
        path: missing-secret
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
  kind: Deployment
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: missing-secret:apps/Deployment:missing-secret/web
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"missing-secret:apps/Deployment:missing-secret/web"},"name":"web","namespace":"missing-secret"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"envFrom":[{"secretRef":{"name":"credentials"}}],"image":"registry.example.com/web:1","name":"main"}],"schedulerName":"none"}}}}
    creationTimestamp: "2026-12-25T17:18:37Z"
    generation: 1
    name: web
    namespace: missing-secret
    resourceVersion: "466"
    uid: 2b9e79f0-da52-4d12-b1d6-db8ade91c513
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
        - envFrom:
          - secretRef:
              name: credentials
          image: registry.example.com/web:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: none
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T17:18:38Z"
      lastUpdateTime: "2026-12-25T17:18:38Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T17:18:38Z"
      lastUpdateTime: "2026-12-25T17:18:38Z"
      message: ReplicaSet "web-67cc6cd77" is progressing.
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
      argocd.argoproj.io/tracking-id: missing-secret:apps/Deployment:missing-secret/web
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T17:18:37Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 67cc6cd77
    name: web-67cc6cd77
    namespace: missing-secret
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: 2b9e79f0-da52-4d12-b1d6-db8ade91c513
    resourceVersion: "464"
    uid: 85e8c317-7247-4a5c-8c26-536a3db8118a
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: web
        pod-template-hash: 67cc6cd77
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 67cc6cd77
      spec:
        containers:
        - envFrom:
          - secretRef:
              name: credentials
          image: registry.example.com/web:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: none
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    fullyLabeledReplicas: 2
    observedGeneration: 1
    replicas: 2
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:38Z"
    generateName: web-67cc6cd77-
    generation: 1
    labels:
      app: web
      pod-template-hash: 67cc6cd77
    name: web-67cc6cd77-6mqpv
    namespace: missing-secret
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-67cc6cd77
      uid: 85e8c317-7247-4a5c-8c26-536a3db8118a
    resourceVersion: "588"
    uid: edefec74-2975-4e10-b16c-bc343f8d3129
  spec:
    containers:
    - envFrom:
      - secretRef:
          name: credentials
      image: registry.example.com/web:1
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-tc5tj
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: none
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
    - name: kube-api-access-tc5tj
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
    containerStatuses:
    - image: ""
      imageID: ""
      lastState: {}
      name: main
      ready: false
      restartCount: 0
      state:
        waiting:
          message: secret "credentials" not found
          reason: CreateContainerConfigError
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:38Z"
    generateName: web-67cc6cd77-
    generation: 1
    labels:
      app: web
      pod-template-hash: 67cc6cd77
    name: web-67cc6cd77-fmgsc
    namespace: missing-secret
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-67cc6cd77
      uid: 85e8c317-7247-4a5c-8c26-536a3db8118a
    resourceVersion: "608"
    uid: 11d459e2-beb9-4000-acbe-db213a5a1abf
  spec:
    containers:
    - envFrom:
      - secretRef:
          name: credentials
      image: registry.example.com/web:1
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-h7dh5
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: none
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
    - name: kube-api-access-h7dh5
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
    containerStatuses:
    - image: ""
      imageID: ""
      lastState: {}
      name: main
      ready: false
      restartCount: 0
      state:
        waiting:
          message: secret "credentials" not found
          reason: CreateContainerConfigError
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:38Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-67cc6cd77
    namespace: missing-secret
    resourceVersion: "448"
    uid: 85e8c317-7247-4a5c-8c26-536a3db8118a
  kind: Event
  lastTimestamp: "2026-12-25T17:18:38Z"
  message: 'Created pod: web-67cc6cd77-6mqpv'
  metadata:
    creationTimestamp: "2026-12-25T17:18:38Z"
    name: web-67cc6cd77.18f48ec2b265b0f0
    namespace: missing-secret
    resourceVersion: "459"
    uid: 9fbb66f3-51df-4619-845a-a817bfbd8f1e
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:38Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: web-67cc6cd77
    namespace: missing-secret
    resourceVersion: "448"
    uid: 85e8c317-7247-4a5c-8c26-536a3db8118a
  kind: Event
  lastTimestamp: "2026-12-25T17:18:38Z"
  message: 'Created pod: web-67cc6cd77-fmgsc'
  metadata:
    creationTimestamp: "2026-12-25T17:18:38Z"
    name: web-67cc6cd77.18f48ec2b9189ed9
    namespace: missing-secret
    resourceVersion: "461"
    uid: 7c65865f-b300-4fa6-9176-a1b71e2e4f35
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:38Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: web
    namespace: missing-secret
    resourceVersion: "446"
    uid: 2b9e79f0-da52-4d12-b1d6-db8ade91c513
  kind: Event
  lastTimestamp: "2026-12-25T17:18:38Z"
  message: Scaled up replica set web-67cc6cd77 from 0 to 2
  metadata:
    creationTimestamp: "2026-12-25T17:18:38Z"
    name: web.18f48ec2ad323d02
    namespace: missing-secret
    resourceVersion: "453"
    uid: ac934de6-6656-470d-8ee8-bd0dd3ffabd9
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
