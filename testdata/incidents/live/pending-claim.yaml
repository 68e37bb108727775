apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"pending-claim","namespace":"argocd"},"spec":{"destination":{"namespace":"pending-claim","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"pending-claim","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:34Z"
  generation: 9
  name: pending-claim
  namespace: argocd
  resourceVersion: "546"
  uid: 52034632-b4ba-4b26-9696-b46786b16564
spec:
  destination:
    namespace: pending-claim
    server: https://kubernetes.default.svc
  project: default
  source:
    path: pending-claim
    repoURL: git://127.0.0.1/incidents
status:
  controllerNamespace: argocd
  health:
    lastTransitionTime: "2026-12-25T17:18:39Z"
    status: Progressing
  history:
  - deployStartedAt: "2026-12-25T17:18:37Z"
    deployedAt: "2026-12-25T17:18:39Z"
    id: 0
    initiatedBy: {}
    revision: 93278a8b80212573265bde26c8456243f94b7e7d
    source:
      path: pending-claim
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
    startedAt: "2026-12-25T17:18:37Z"
    syncResult:
      resources:
      - group: ""
        hookPhase: Running
        kind: PersistentVolumeClaim
        message: persistentvolumeclaim/data created
        name: data
        namespace: pending-claim
        status: Synced
        syncPhase: Sync
        version: v1
      - group: apps
        hookPhase: Running
        images:
        - registry.example.com/store:1
        kind: Deployment
        message: deployment.apps/store created
        name: store
        namespace: pending-claim
        status: Synced
        syncPhase: Sync
        version: v1
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      source:
        path: pending-claim
        repoURL: git://127.0.0.1/incidents
  reconciledAt: "2026-12-25T17:18:39Z"
  resourceHealthSource: appTree
  resources:
  - kind: PersistentVolumeClaim
    name: data
    namespace: pending-claim
    status: Synced
    version: v1
  - group: apps
    kind: Deployment
    name: store
    namespace: pending-claim
    status: Synced
    version: v1
  sourceType: Directory
  summary:
    images:
    - registry.example.com/store:1
  sync:
    comparedTo:
      destination:
        namespace: pending-claim
        server: https://kubernetes.default.svc
      source:
        path: pending-claim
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
      argocd.argoproj.io/tracking-id: pending-claim:apps/Deployment:pending-claim/store
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"pending-claim:apps/Deployment:pending-claim/store"},"name":"store","namespace":"pending-claim"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"store"}},"template":{"metadata":{"labels":{"app":"store"}},"spec":{"containers":[{"image":"registry.example.com/store:1","name":"main"}],"schedulerName":"real","volumes":[{"name":"data","persistentVolumeClaim":{"claimName":"data"}}]}}}}
    creationTimestamp: "2026-12-25T17:18:39Z"
    generation: 1
    name: store
    namespace: pending-claim
    resourceVersion: "517"
    uid: 2933237e-897e-4630-9ac1-d85ed8a1223b
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: store
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: store
      spec:
        containers:
        - image: registry.example.com/store:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: real
        securityContext: {}
        terminationGracePeriodSeconds: 30
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: data
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T17:18:39Z"
      lastUpdateTime: "2026-12-25T17:18:39Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T17:18:39Z"
      lastUpdateTime: "2026-12-25T17:18:39Z"
      message: ReplicaSet "store-56668c896" is progressing.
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
      argocd.argoproj.io/tracking-id: pending-claim:apps/Deployment:pending-claim/store
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T17:18:39Z"
    generation: 1
    labels:
      app: store
      pod-template-hash: 56668c896
    name: store-56668c896
    namespace: pending-claim
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: store
      uid: 2933237e-897e-4630-9ac1-d85ed8a1223b
    resourceVersion: "514"
    uid: de0b3ec7-3f6b-40cb-82df-a216c64ed0dc
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: store
        pod-template-hash: 56668c896
    template:
      metadata:
        labels:
          app: store
          pod-template-hash: 56668c896
      spec:
        containers:
        - image: registry.example.com/store:1
          imagePullPolicy: IfNotPresent
          name: main
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: real
        securityContext: {}
        terminationGracePeriodSeconds: 30
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: data
  status:
    fullyLabeledReplicas: 2
    observedGeneration: 1
    replicas: 2
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:39Z"
    generateName: store-56668c896-
    generation: 1
    labels:
      app: store
      pod-template-hash: 56668c896
    name: store-56668c896-2z67z
    namespace: pending-claim
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: store-56668c896
      uid: de0b3ec7-3f6b-40cb-82df-a216c64ed0dc
    resourceVersion: "511"
    uid: d38b435f-d66b-48ee-b467-41bc55f4ca20
  spec:
    containers:
    - image: registry.example.com/store:1
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-5655x
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: real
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
    - name: data
      persistentVolumeClaim:
        claimName: data
    - name: kube-api-access-5655x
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
      lastTransitionTime: "2026-12-25T17:18:39Z"
      message: '0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims.
        not found'
      observedGeneration: 1
      reason: Unschedulable
      status: "False"
      type: PodScheduled
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:39Z"
    generateName: store-56668c896-
    generation: 1
    labels:
      app: store
      pod-template-hash: 56668c896
    name: store-56668c896-rwm25
    namespace: pending-claim
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: store-56668c896
      uid: de0b3ec7-3f6b-40cb-82df-a216c64ed0dc
    resourceVersion: "505"
    uid: c10d8574-0161-43c1-93f9-df5dadd913c4
  spec:
    containers:
    - image: registry.example.com/store:1
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-k9mwk
        readOnly: true
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: real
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
    - name: data
      persistentVolumeClaim:
        claimName: data
    - name: kube-api-access-k9mwk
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
      lastTransitionTime: "2026-12-25T17:18:39Z"
      message: '0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims.
        not found'
      observedGeneration: 1
      reason: Unschedulable
      status: "False"
      type: PodScheduled
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: pending-claim:/PersistentVolumeClaim:pending-claim/data
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"PersistentVolumeClaim","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"pending-claim:/PersistentVolumeClaim:pending-claim/data"},"name":"data","namespace":"pending-claim"},"spec":{"accessModes":["ReadWriteOnce"],"resources":{"requests":{"storage":"1Gi"}},"storageClassName":"fast"}}
    creationTimestamp: "2026-12-25T17:18:38Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: data
    namespace: pending-claim
    resourceVersion: "475"
    uid: 18b38eae-583c-43ef-9d6a-6349469869da
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 1Gi
    storageClassName: fast
    volumeMode: Filesystem
  status:
    phase: Pending
- apiVersion: v1
  count: 2
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:38Z"
  involvedObject:
    apiVersion: v1
    kind: PersistentVolumeClaim
    name: data
    namespace: pending-claim
    resourceVersion: "475"
    uid: 18b38eae-583c-43ef-9d6a-6349469869da
  kind: Event
  lastTimestamp: "2026-12-25T17:18:53Z"
  message: storageclass.storage.k8s.io "fast" not found
  metadata:
    creationTimestamp: "2026-12-25T17:18:38Z"
    name: data.18f48ec2e34217c1
    namespace: pending-claim
    resourceVersion: "678"
    uid: 93b207f5-0f96-4000-8f40-e8fb10b0059b
  reason: ProvisioningFailed
  reportingComponent: persistentvolume-controller
  reportingInstance: ""
  source:
    component: persistentvolume-controller
  type: Warning
- action: Scheduling
  apiVersion: v1
  eventTime: "2026-12-25T17:18:39.413655Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: store-56668c896-2z67z
    namespace: pending-claim
    resourceVersion: "502"
    uid: d38b435f-d66b-48ee-b467-41bc55f4ca20
  kind: Event
  lastTimestamp: null
  message: '0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims.
    not found'
  metadata:
    creationTimestamp: "2026-12-25T17:18:39Z"
    name: store-56668c896-2z67z.18f48ec300f77f4a
    namespace: pending-claim
    resourceVersion: "512"
    uid: def5b824-2a42-4621-bdb4-ab2057a8aa0a
  reason: FailedScheduling
  reportingComponent: real
  reportingInstance: real-vm
  source: {}
  type: Warning
- action: Scheduling
  apiVersion: v1
  eventTime: "2026-12-25T17:18:39.325660Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: store-56668c896-rwm25
    namespace: pending-claim
    resourceVersion: "497"
    uid: c10d8574-0161-43c1-93f9-df5dadd913c4
  kind: Event
  lastTimestamp: null
  message: '0/1 nodes are available: pod has unbound immediate PersistentVolumeClaims.
    not found'
  metadata:
    creationTimestamp: "2026-12-25T17:18:39Z"
    name: store-56668c896-rwm25.18f48ec2fbb8e4f9
    namespace: pending-claim
    resourceVersion: "504"
    uid: 9cf376e6-b375-4022-a6fa-d28ec18c6da8
  reason: FailedScheduling
  reportingComponent: real
  reportingInstance: real-vm
  source: {}
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:39Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: store-56668c896
    namespace: pending-claim
    resourceVersion: "493"
    uid: de0b3ec7-3f6b-40cb-82df-a216c64ed0dc
  kind: Event
  lastTimestamp: "2026-12-25T17:18:39Z"
  message: 'Created pod: store-56668c896-rwm25'
  metadata:
    creationTimestamp: "2026-12-25T17:18:39Z"
    name: store-56668c896.18f48ec2fbb695fc
    namespace: pending-claim
    resourceVersion: "501"
    uid: e48b215f-6cab-4161-86d2-68e4d444af34
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:39Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: store-56668c896
    namespace: pending-claim
    resourceVersion: "493"
    uid: de0b3ec7-3f6b-40cb-82df-a216c64ed0dc
  kind: Event
  lastTimestamp: "2026-12-25T17:18:39Z"
  message: 'Created pod: store-56668c896-2z67z'
  metadata:
    creationTimestamp: "2026-12-25T17:18:39Z"
    name: store-56668c896.18f48ec2ff1c484c
    namespace: pending-claim
    resourceVersion: "508"
    uid: c1440ea3-de61-4dfe-b211-55f41b86bfe6
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:39Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: store
    namespace: pending-claim
    resourceVersion: "492"
    uid: 2933237e-897e-4630-9ac1-d85ed8a1223b
  kind: Event
  lastTimestamp: "2026-12-25T17:18:39Z"
  message: Scaled up replica set store-56668c896 from 0 to 2
  metadata:
    creationTimestamp: "2026-12-25T17:18:39Z"
    name: store.18f48ec2f6a80090
    namespace: pending-claim
    resourceVersion: "496"
    uid: f6d091ff-d268-4c07-a4a7-eef801f514bb
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
