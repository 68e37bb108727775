apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"quota","namespace":"argocd"},"spec":{"destination":{"namespace":"quota","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"quota","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:34Z"
  generation: 10
  name: quota
  namespace: argocd
  resourceVersion: "668"
  uid: b211f202-d0e2-482e-b2c7-d49e470398ed
spec:
  destination:
    namespace: quota
    server: https://kubernetes.default.svc
  project: default
  source:
    path: quota
    repoURL: git://127.0.0.1/incidents
status:
  controllerNamespace: argocd
  health:
    lastTransitionTime: "2026-12-25T17:18:46Z"
    status: Degraded
  history:
  - deployStartedAt: "2026-12-25T17:18:38Z"
    deployedAt: "2026-12-25T17:18:40Z"
    id: 0
    initiatedBy: {}
    revision: 93278a8b80212573265bde26c8456243f94b7e7d
    source:
      path: quota
      repoURL: git://127.0.0.1/incidents
  operationState:
    finishedAt: "2026-12-25T17:18:40Z"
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
        - registry.example.com/cart:1
        kind: Deployment
        message: deployment.apps/cart created
        name: cart
        namespace: quota
        status: Synced
        syncPhase: Sync
        version: v1
      - group: apps
        hookPhase: Running
        images:
        - registry.example.com/search:1
        kind: Deployment
        message: deployment.apps/search created
        name: search
        namespace: quota
        status: Synced
        syncPhase: Sync
        version: v1
      - group: apps
        hookPhase: Running
        images:
        - registry.example.com/catalog:1
        kind: Deployment
        message: deployment.apps/catalog created
        name: catalog
        namespace: quota
        status: Synced
        syncPhase: Sync
        version: v1
      - group: apps
        hookPhase: Running
        images:
        - registry.example.com/checkout:1
        kind: Deployment
        message: deployment.apps/checkout created
        name: checkout
        namespace: quota
        status: Synced
        syncPhase: Sync
        version: v1
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      source:
        path: quota
        repoURL: git://127.0.0.1/incidents
  reconciledAt: "2026-12-25T17:18:40Z"
  resourceHealthSource: appTree
  resources:
  - group: apps
    kind: Deployment
    name: cart
    namespace: quota
    status: Synced
    version: v1
  - group: apps
    kind: Deployment
    name: catalog
    namespace: quota
    status: Synced
    version: v1
  - group: apps
    kind: Deployment
    name: checkout
    namespace: quota
    status: Synced
    version: v1
  - group: apps
    kind: Deployment
    name: search
    namespace: quota
    status: Synced
    version: v1
  sourceType: Directory
  sync:
    comparedTo:
      destination:
        namespace: quota
        server: https://kubernetes.default.svc
      source:
        path: quota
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
      argocd.argoproj.io/tracking-id: quota:apps/Deployment:quota/cart
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"quota:apps/Deployment:quota/cart"},"name":"cart","namespace":"quota"},"spec":{"progressDeadlineSeconds":5,"replicas":2,"selector":{"matchLabels":{"app":"cart"}},"template":{"metadata":{"labels":{"app":"cart"}},"spec":{"containers":[{"image":"registry.example.com/cart:1","name":"main","resources":{"requests":{"cpu":"2"}}}]}}}}
    creationTimestamp: "2026-12-25T17:18:40Z"
    generation: 1
    name: cart
    namespace: quota
    resourceVersion: "663"
    uid: c91741da-76b2-484d-ae7d-f85f76a9b100
  spec:
    progressDeadlineSeconds: 5
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: cart
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: cart
      spec:
        containers:
        - image: registry.example.com/cart:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            requests:
              cpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T17:18:40Z"
      lastUpdateTime: "2026-12-25T17:18:40Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T17:18:40Z"
      lastUpdateTime: "2026-12-25T17:18:40Z"
      message: 'pods "cart-785cb94bf-nr2lh" is forbidden: exceeded quota: compute,
        requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
      reason: FailedCreate
      status: "True"
      type: ReplicaFailure
    - lastTransitionTime: "2026-12-25T17:18:46Z"
      lastUpdateTime: "2026-12-25T17:18:46Z"
      message: ReplicaSet "cart-785cb94bf" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: "False"
      type: Progressing
    observedGeneration: 1
    unavailableReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: quota:apps/Deployment:quota/catalog
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"quota:apps/Deployment:quota/catalog"},"name":"catalog","namespace":"quota"},"spec":{"progressDeadlineSeconds":5,"replicas":2,"selector":{"matchLabels":{"app":"catalog"}},"template":{"metadata":{"labels":{"app":"catalog"}},"spec":{"containers":[{"image":"registry.example.com/catalog:1","name":"main","resources":{"requests":{"cpu":"2"}}}]}}}}
    creationTimestamp: "2026-12-25T17:18:40Z"
    generation: 1
    name: catalog
    namespace: quota
    resourceVersion: "665"
    uid: 117a7694-a973-4317-9bcb-e7f432552a22
  spec:
    progressDeadlineSeconds: 5
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: catalog
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: catalog
      spec:
        containers:
        - image: registry.example.com/catalog:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            requests:
              cpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T17:18:40Z"
      lastUpdateTime: "2026-12-25T17:18:40Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T17:18:40Z"
      lastUpdateTime: "2026-12-25T17:18:40Z"
      message: 'pods "catalog-94f8f8cbf-5xl4n" is forbidden: exceeded quota: compute,
        requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
      reason: FailedCreate
      status: "True"
      type: ReplicaFailure
    - lastTransitionTime: "2026-12-25T17:18:46Z"
      lastUpdateTime: "2026-12-25T17:18:46Z"
      message: ReplicaSet "catalog-94f8f8cbf" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: "False"
      type: Progressing
    observedGeneration: 1
    unavailableReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: quota:apps/Deployment:quota/checkout
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"quota:apps/Deployment:quota/checkout"},"name":"checkout","namespace":"quota"},"spec":{"progressDeadlineSeconds":5,"replicas":2,"selector":{"matchLabels":{"app":"checkout"}},"template":{"metadata":{"labels":{"app":"checkout"}},"spec":{"containers":[{"image":"registry.example.com/checkout:1","name":"main","resources":{"requests":{"cpu":"2"}}}]}}}}
    creationTimestamp: "2026-12-25T17:18:40Z"
    generation: 1
    name: checkout
    namespace: quota
    resourceVersion: "664"
    uid: c5b81740-ef40-4e4c-9b87-21e63d6ce763
  spec:
    progressDeadlineSeconds: 5
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: checkout
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: checkout
      spec:
        containers:
        - image: registry.example.com/checkout:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            requests:
              cpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T17:18:40Z"
      lastUpdateTime: "2026-12-25T17:18:40Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T17:18:40Z"
      lastUpdateTime: "2026-12-25T17:18:40Z"
      message: 'pods "checkout-7b68bc885-lzh5r" is forbidden: exceeded quota: compute,
        requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
      reason: FailedCreate
      status: "True"
      type: ReplicaFailure
    - lastTransitionTime: "2026-12-25T17:18:46Z"
      lastUpdateTime: "2026-12-25T17:18:46Z"
      message: ReplicaSet "checkout-7b68bc885" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: "False"
      type: Progressing
    observedGeneration: 1
    unavailableReplicas: 2
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: quota:apps/Deployment:quota/search
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"quota:apps/Deployment:quota/search"},"name":"search","namespace":"quota"},"spec":{"progressDeadlineSeconds":5,"replicas":2,"selector":{"matchLabels":{"app":"search"}},"template":{"metadata":{"labels":{"app":"search"}},"spec":{"containers":[{"image":"registry.example.com/search:1","name":"main","resources":{"requests":{"cpu":"2"}}}]}}}}
    creationTimestamp: "2026-12-25T17:18:40Z"
    generation: 1
    name: search
    namespace: quota
    resourceVersion: "666"
    uid: 65d05d07-c818-4edc-a8f9-392f59765ed4
  spec:
    progressDeadlineSeconds: 5
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: search
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: search
      spec:
        containers:
        - image: registry.example.com/search:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            requests:
              cpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T17:18:40Z"
      lastUpdateTime: "2026-12-25T17:18:40Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T17:18:40Z"
      lastUpdateTime: "2026-12-25T17:18:40Z"
      message: 'pods "search-6f45d84cb5-nfs7k" is forbidden: exceeded quota: compute,
        requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
      reason: FailedCreate
      status: "True"
      type: ReplicaFailure
    - lastTransitionTime: "2026-12-25T17:18:46Z"
      lastUpdateTime: "2026-12-25T17:18:46Z"
      message: ReplicaSet "search-6f45d84cb5" has timed out progressing.
      reason: ProgressDeadlineExceeded
      status: "False"
      type: Progressing
    observedGeneration: 1
    unavailableReplicas: 2
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: quota:apps/Deployment:quota/cart
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T17:18:40Z"
    generation: 1
    labels:
      app: cart
      pod-template-hash: 785cb94bf
    name: cart-785cb94bf
    namespace: quota
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: cart
      uid: c91741da-76b2-484d-ae7d-f85f76a9b100
    resourceVersion: "531"
    uid: e1323920-adfe-495c-9a91-804794cf0e33
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: cart
        pod-template-hash: 785cb94bf
    template:
      metadata:
        labels:
          app: cart
          pod-template-hash: 785cb94bf
      spec:
        containers:
        - image: registry.example.com/cart:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            requests:
              cpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T17:18:40Z"
      message: 'pods "cart-785cb94bf-nr2lh" is forbidden: exceeded quota: compute,
        requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
      reason: FailedCreate
      status: "True"
      type: ReplicaFailure
    observedGeneration: 1
    replicas: 0
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: quota:apps/Deployment:quota/catalog
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T17:18:40Z"
    generation: 1
    labels:
      app: catalog
      pod-template-hash: 94f8f8cbf
    name: catalog-94f8f8cbf
    namespace: quota
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: catalog
      uid: 117a7694-a973-4317-9bcb-e7f432552a22
    resourceVersion: "556"
    uid: ac30a3bc-6f43-4a65-8313-8ef736921a5c
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: catalog
        pod-template-hash: 94f8f8cbf
    template:
      metadata:
        labels:
          app: catalog
          pod-template-hash: 94f8f8cbf
      spec:
        containers:
        - image: registry.example.com/catalog:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            requests:
              cpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T17:18:40Z"
      message: 'pods "catalog-94f8f8cbf-5xl4n" is forbidden: exceeded quota: compute,
        requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
      reason: FailedCreate
      status: "True"
      type: ReplicaFailure
    observedGeneration: 1
    replicas: 0
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: quota:apps/Deployment:quota/checkout
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T17:18:40Z"
    generation: 1
    labels:
      app: checkout
      pod-template-hash: 7b68bc885
    name: checkout-7b68bc885
    namespace: quota
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: checkout
      uid: c5b81740-ef40-4e4c-9b87-21e63d6ce763
    resourceVersion: "563"
    uid: 976c3402-1c96-44eb-a7bf-ebea1d143aba
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: checkout
        pod-template-hash: 7b68bc885
    template:
      metadata:
        labels:
          app: checkout
          pod-template-hash: 7b68bc885
      spec:
        containers:
        - image: registry.example.com/checkout:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            requests:
              cpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T17:18:40Z"
      message: 'pods "checkout-7b68bc885-lzh5r" is forbidden: exceeded quota: compute,
        requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
      reason: FailedCreate
      status: "True"
      type: ReplicaFailure
    observedGeneration: 1
    replicas: 0
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: quota:apps/Deployment:quota/search
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T17:18:40Z"
    generation: 1
    labels:
      app: search
      pod-template-hash: 6f45d84cb5
    name: search-6f45d84cb5
    namespace: quota
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: search
      uid: 65d05d07-c818-4edc-a8f9-392f59765ed4
    resourceVersion: "543"
    uid: 6092ddde-0d60-4500-b26e-8a25ce9208a3
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: search
        pod-template-hash: 6f45d84cb5
    template:
      metadata:
        labels:
          app: search
          pod-template-hash: 6f45d84cb5
      spec:
        containers:
        - image: registry.example.com/search:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            requests:
              cpu: "2"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - lastTransitionTime: "2026-12-25T17:18:40Z"
      message: 'pods "search-6f45d84cb5-nfs7k" is forbidden: exceeded quota: compute,
        requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
      reason: FailedCreate
      status: "True"
      type: ReplicaFailure
    observedGeneration: 1
    replicas: 0
- apiVersion: v1
  kind: ResourceQuota
  metadata:
    creationTimestamp: "2026-12-25T17:18:33Z"
    name: compute
    namespace: quota
    resourceVersion: "324"
    uid: 7ae9d12d-0530-43ab-9da8-32bc9f4da39d
  spec:
    hard:
      requests.cpu: "1"
  status:
    hard:
      requests.cpu: "1"
    used:
      requests.cpu: "0"
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: cart-785cb94bf
    namespace: quota
    resourceVersion: "526"
    uid: e1323920-adfe-495c-9a91-804794cf0e33
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "cart-785cb94bf-nr2lh" is forbidden: exceeded quota:
    compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: cart-785cb94bf.18f48ec3284c40d7
    namespace: quota
    resourceVersion: "532"
    uid: 6dfdae36-0bc1-498b-ae65-8ba5df3caff9
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: cart-785cb94bf
    namespace: quota
    resourceVersion: "531"
    uid: e1323920-adfe-495c-9a91-804794cf0e33
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "cart-785cb94bf-4rkhr" is forbidden: exceeded quota:
    compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: cart-785cb94bf.18f48ec329402e66
    namespace: quota
    resourceVersion: "533"
    uid: ff18ef15-0c82-460a-8c15-b22ef624f0e6
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: cart-785cb94bf
    namespace: quota
    resourceVersion: "531"
    uid: e1323920-adfe-495c-9a91-804794cf0e33
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "cart-785cb94bf-5cm2t" is forbidden: exceeded quota:
    compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: cart-785cb94bf.18f48ec32a3462c3
    namespace: quota
    resourceVersion: "535"
    uid: 8be569d0-63df-4d48-a154-b3d430d261c9
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: cart-785cb94bf
    namespace: quota
    resourceVersion: "531"
    uid: e1323920-adfe-495c-9a91-804794cf0e33
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "cart-785cb94bf-qf4pl" is forbidden: exceeded quota:
    compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: cart-785cb94bf.18f48ec32be1e4e0
    namespace: quota
    resourceVersion: "536"
    uid: 09830ea0-9faf-4ad9-9a74-b4054361583a
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: cart-785cb94bf
    namespace: quota
    resourceVersion: "531"
    uid: e1323920-adfe-495c-9a91-804794cf0e33
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "cart-785cb94bf-v2jjf" is forbidden: exceeded quota:
    compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: cart-785cb94bf.18f48ec32f108a7c
    namespace: quota
    resourceVersion: "537"
    uid: 8e83f423-8996-4bcc-8896-3840ab6307bf
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: cart-785cb94bf
    namespace: quota
    resourceVersion: "531"
    uid: e1323920-adfe-495c-9a91-804794cf0e33
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "cart-785cb94bf-6hvcc" is forbidden: exceeded quota:
    compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: cart-785cb94bf.18f48ec335e60fb2
    namespace: quota
    resourceVersion: "548"
    uid: 9d3e30b6-6152-45ec-ae8c-93dd47d02195
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: cart-785cb94bf
    namespace: quota
    resourceVersion: "531"
    uid: e1323920-adfe-495c-9a91-804794cf0e33
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "cart-785cb94bf-8cpjv" is forbidden: exceeded quota:
    compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: cart-785cb94bf.18f48ec342d1958b
    namespace: quota
    resourceVersion: "578"
    uid: 1a765fd9-6b8b-4f5f-a360-67c332857cb3
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: cart-785cb94bf
    namespace: quota
    resourceVersion: "531"
    uid: e1323920-adfe-495c-9a91-804794cf0e33
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "cart-785cb94bf-24gmc" is forbidden: exceeded quota:
    compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: cart-785cb94bf.18f48ec35b663170
    namespace: quota
    resourceVersion: "622"
    uid: 09b217ab-5f17-42a0-b32b-dbccfc22c67a
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:41Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: cart-785cb94bf
    namespace: quota
    resourceVersion: "531"
    uid: e1323920-adfe-495c-9a91-804794cf0e33
  kind: Event
  lastTimestamp: "2026-12-25T17:18:41Z"
  message: 'Error creating: pods "cart-785cb94bf-8pqcx" is forbidden: exceeded quota:
    compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: cart-785cb94bf.18f48ec38d1038ab
    namespace: quota
    resourceVersion: "632"
    uid: 7e73c167-6552-47c0-9e43-a0142ed168c1
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:43Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: cart-785cb94bf
    namespace: quota
    resourceVersion: "531"
    uid: e1323920-adfe-495c-9a91-804794cf0e33
  kind: Event
  lastTimestamp: "2026-12-25T17:19:00Z"
  message: '(combined from similar events): Error creating: pods "cart-785cb94bf-qmz89"
    is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=0,
    limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:43Z"
    name: cart-785cb94bf.18f48ec3d9908399
    namespace: quota
    resourceVersion: "681"
    uid: 02d2454e-1beb-4fba-94a0-4fdf37c0f1e5
  reason: FailedCreate
  reportingComponent: ""
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: cart
    namespace: quota
    resourceVersion: "525"
    uid: c91741da-76b2-484d-ae7d-f85f76a9b100
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: Scaled up replica set cart-785cb94bf from 0 to 2
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: cart.18f48ec32708871b
    namespace: quota
    resourceVersion: "529"
    uid: 3edaf7e2-3d9b-41d4-bad2-1cf2ea720ebb
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: catalog-94f8f8cbf
    namespace: quota
    resourceVersion: "547"
    uid: ac30a3bc-6f43-4a65-8313-8ef736921a5c
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "catalog-94f8f8cbf-5xl4n" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: catalog-94f8f8cbf.18f48ec3389c930d
    namespace: quota
    resourceVersion: "566"
    uid: 53fe3e23-aa48-406a-a439-31f9c407a219
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: catalog-94f8f8cbf
    namespace: quota
    resourceVersion: "556"
    uid: ac30a3bc-6f43-4a65-8313-8ef736921a5c
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "catalog-94f8f8cbf-zl6jt" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: catalog-94f8f8cbf.18f48ec342c3efe4
    namespace: quota
    resourceVersion: "575"
    uid: eb7f1e88-4812-4ed0-bf08-13da50eba082
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: catalog-94f8f8cbf
    namespace: quota
    resourceVersion: "556"
    uid: ac30a3bc-6f43-4a65-8313-8ef736921a5c
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "catalog-94f8f8cbf-qg9qx" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:41Z"
    name: catalog-94f8f8cbf.18f48ec3456b2953
    namespace: quota
    resourceVersion: "599"
    uid: 156d6d84-7034-4d1b-8584-33cb2b1b9256
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: catalog-94f8f8cbf
    namespace: quota
    resourceVersion: "556"
    uid: ac30a3bc-6f43-4a65-8313-8ef736921a5c
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "catalog-94f8f8cbf-hxbv5" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:41Z"
    name: catalog-94f8f8cbf.18f48ec347521682
    namespace: quota
    resourceVersion: "611"
    uid: 2a58a49e-11a9-4fa8-b6fc-496f9f6fe3b0
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: catalog-94f8f8cbf
    namespace: quota
    resourceVersion: "556"
    uid: ac30a3bc-6f43-4a65-8313-8ef736921a5c
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "catalog-94f8f8cbf-nrcfd" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: catalog-94f8f8cbf.18f48ec3491452f4
    namespace: quota
    resourceVersion: "619"
    uid: 2ae09492-aa2e-4387-bc44-9686faade688
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: catalog-94f8f8cbf
    namespace: quota
    resourceVersion: "556"
    uid: ac30a3bc-6f43-4a65-8313-8ef736921a5c
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "catalog-94f8f8cbf-txmpl" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: catalog-94f8f8cbf.18f48ec34df1208b
    namespace: quota
    resourceVersion: "620"
    uid: b51ea2c3-d36a-4ffd-862c-92012a56aafe
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:41Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: catalog-94f8f8cbf
    namespace: quota
    resourceVersion: "556"
    uid: ac30a3bc-6f43-4a65-8313-8ef736921a5c
  kind: Event
  lastTimestamp: "2026-12-25T17:18:41Z"
  message: 'Error creating: pods "catalog-94f8f8cbf-z7hmh" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: catalog-94f8f8cbf.18f48ec360b38f19
    namespace: quota
    resourceVersion: "623"
    uid: 993d3ef6-7f87-4488-9414-b0f39c969739
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:41Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: catalog-94f8f8cbf
    namespace: quota
    resourceVersion: "556"
    uid: ac30a3bc-6f43-4a65-8313-8ef736921a5c
  kind: Event
  lastTimestamp: "2026-12-25T17:18:41Z"
  message: 'Error creating: pods "catalog-94f8f8cbf-mvvf7" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: catalog-94f8f8cbf.18f48ec37aa3bc6c
    namespace: quota
    resourceVersion: "630"
    uid: 02ed6451-21b5-4450-ad2b-c030e738175e
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:42Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: catalog-94f8f8cbf
    namespace: quota
    resourceVersion: "556"
    uid: ac30a3bc-6f43-4a65-8313-8ef736921a5c
  kind: Event
  lastTimestamp: "2026-12-25T17:18:42Z"
  message: 'Error creating: pods "catalog-94f8f8cbf-vlvjs" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: catalog-94f8f8cbf.18f48ec3a8861efb
    namespace: quota
    resourceVersion: "634"
    uid: 3b5ef3a7-038c-4e5a-b841-ef8a1619d8e9
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:43Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: catalog-94f8f8cbf
    namespace: quota
    resourceVersion: "556"
    uid: ac30a3bc-6f43-4a65-8313-8ef736921a5c
  kind: Event
  lastTimestamp: "2026-12-25T17:19:01Z"
  message: '(combined from similar events): Error creating: pods "catalog-94f8f8cbf-trfn2"
    is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=0,
    limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:43Z"
    name: catalog-94f8f8cbf.18f48ec3f7bc11be
    namespace: quota
    resourceVersion: "683"
    uid: 6039e2d9-29e2-4d38-a288-54d7b2db7dca
  reason: FailedCreate
  reportingComponent: ""
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: catalog
    namespace: quota
    resourceVersion: "542"
    uid: 117a7694-a973-4317-9bcb-e7f432552a22
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: Scaled up replica set catalog-94f8f8cbf from 0 to 2
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: catalog.18f48ec336a358f6
    namespace: quota
    resourceVersion: "553"
    uid: 922778c0-e8ed-49a6-8491-3f1a0a46e324
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: checkout-7b68bc885
    namespace: quota
    resourceVersion: "550"
    uid: 976c3402-1c96-44eb-a7bf-ebea1d143aba
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "checkout-7b68bc885-lzh5r" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: checkout-7b68bc885.18f48ec33e0c4fdf
    namespace: quota
    resourceVersion: "572"
    uid: 7d5cbdc4-498b-40af-a586-98b7df97eb38
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: checkout-7b68bc885
    namespace: quota
    resourceVersion: "563"
    uid: 976c3402-1c96-44eb-a7bf-ebea1d143aba
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "checkout-7b68bc885-v5l4m" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: checkout-7b68bc885.18f48ec342d4ac70
    namespace: quota
    resourceVersion: "586"
    uid: 8fef58b4-5fe3-422a-89b6-45ff47219c19
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: checkout-7b68bc885
    namespace: quota
    resourceVersion: "563"
    uid: 976c3402-1c96-44eb-a7bf-ebea1d143aba
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "checkout-7b68bc885-lvzk9" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:41Z"
    name: checkout-7b68bc885.18f48ec34570dd6b
    namespace: quota
    resourceVersion: "610"
    uid: 946e1722-0e1f-4384-a3cf-4e9e57f5a92c
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: checkout-7b68bc885
    namespace: quota
    resourceVersion: "563"
    uid: 976c3402-1c96-44eb-a7bf-ebea1d143aba
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "checkout-7b68bc885-bbgvm" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:41Z"
    name: checkout-7b68bc885.18f48ec3478dd331
    namespace: quota
    resourceVersion: "613"
    uid: ec9c8223-d1e1-41a3-b9cf-855015f262bd
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: checkout-7b68bc885
    namespace: quota
    resourceVersion: "563"
    uid: 976c3402-1c96-44eb-a7bf-ebea1d143aba
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "checkout-7b68bc885-kkmdj" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:41Z"
    name: checkout-7b68bc885.18f48ec347d2c5bf
    namespace: quota
    resourceVersion: "618"
    uid: 2a1d6946-1c7b-4a2e-9c1b-5beafc82e3c1
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: checkout-7b68bc885
    namespace: quota
    resourceVersion: "563"
    uid: 976c3402-1c96-44eb-a7bf-ebea1d143aba
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "checkout-7b68bc885-lg8gz" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: checkout-7b68bc885.18f48ec3514ae40f
    namespace: quota
    resourceVersion: "621"
    uid: 1debd55a-d15b-488d-b0cb-9f6749aa8859
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:41Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: checkout-7b68bc885
    namespace: quota
    resourceVersion: "563"
    uid: 976c3402-1c96-44eb-a7bf-ebea1d143aba
  kind: Event
  lastTimestamp: "2026-12-25T17:18:41Z"
  message: 'Error creating: pods "checkout-7b68bc885-8crks" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: checkout-7b68bc885.18f48ec366262a68
    namespace: quota
    resourceVersion: "625"
    uid: 6afc88ba-522f-4905-b44d-d1da85ed760f
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:41Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: checkout-7b68bc885
    namespace: quota
    resourceVersion: "563"
    uid: 976c3402-1c96-44eb-a7bf-ebea1d143aba
  kind: Event
  lastTimestamp: "2026-12-25T17:18:41Z"
  message: 'Error creating: pods "checkout-7b68bc885-dmm4z" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: checkout-7b68bc885.18f48ec3839dfc0f
    namespace: quota
    resourceVersion: "631"
    uid: 37dfa3be-0dde-4837-baa9-6918590e18ab
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:42Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: checkout-7b68bc885
    namespace: quota
    resourceVersion: "563"
    uid: 976c3402-1c96-44eb-a7bf-ebea1d143aba
  kind: Event
  lastTimestamp: "2026-12-25T17:18:42Z"
  message: 'Error creating: pods "checkout-7b68bc885-ddnff" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: checkout-7b68bc885.18f48ec3ad48c7ed
    namespace: quota
    resourceVersion: "635"
    uid: c9e41c24-435d-4edb-81ef-958c7f2d8e74
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:43Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: checkout-7b68bc885
    namespace: quota
    resourceVersion: "563"
    uid: 976c3402-1c96-44eb-a7bf-ebea1d143aba
  kind: Event
  lastTimestamp: "2026-12-25T17:19:01Z"
  message: '(combined from similar events): Error creating: pods "checkout-7b68bc885-k9fz6"
    is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=0,
    limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:43Z"
    name: checkout-7b68bc885.18f48ec3fdf13096
    namespace: quota
    resourceVersion: "684"
    uid: 0a52600e-29bb-4e32-a9f9-d5a3f25dcf9d
  reason: FailedCreate
  reportingComponent: ""
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: checkout
    namespace: quota
    resourceVersion: "545"
    uid: c5b81740-ef40-4e4c-9b87-21e63d6ce763
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: Scaled up replica set checkout-7b68bc885 from 0 to 2
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: checkout.18f48ec3389f5920
    namespace: quota
    resourceVersion: "557"
    uid: 9df5068a-47bc-4420-8775-1edbeba832b3
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: search-6f45d84cb5
    namespace: quota
    resourceVersion: "539"
    uid: 6092ddde-0d60-4500-b26e-8a25ce9208a3
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "search-6f45d84cb5-nfs7k" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: search-6f45d84cb5.18f48ec332b22a9d
    namespace: quota
    resourceVersion: "544"
    uid: 49ad1bba-0c40-43f0-8973-39e0b94070d9
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: search-6f45d84cb5
    namespace: quota
    resourceVersion: "543"
    uid: 6092ddde-0d60-4500-b26e-8a25ce9208a3
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "search-6f45d84cb5-dbhwb" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: search-6f45d84cb5.18f48ec336a54540
    namespace: quota
    resourceVersion: "555"
    uid: 2185fbba-5cb2-4546-bae7-b0065c8774eb
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: search-6f45d84cb5
    namespace: quota
    resourceVersion: "543"
    uid: 6092ddde-0d60-4500-b26e-8a25ce9208a3
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "search-6f45d84cb5-2fpss" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: search-6f45d84cb5.18f48ec33899560c
    namespace: quota
    resourceVersion: "559"
    uid: 1edf6a77-8854-44f3-ae67-2737f659dc58
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: search-6f45d84cb5
    namespace: quota
    resourceVersion: "543"
    uid: 6092ddde-0d60-4500-b26e-8a25ce9208a3
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "search-6f45d84cb5-97zq6" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: search-6f45d84cb5.18f48ec33ae4f784
    namespace: quota
    resourceVersion: "568"
    uid: 811035ca-d553-46be-b911-935e3ee8373e
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: search-6f45d84cb5
    namespace: quota
    resourceVersion: "543"
    uid: 6092ddde-0d60-4500-b26e-8a25ce9208a3
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "search-6f45d84cb5-9ztr9" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: search-6f45d84cb5.18f48ec33e231a23
    namespace: quota
    resourceVersion: "573"
    uid: 7f81c9ab-bbed-4b13-b932-90af5046df66
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: search-6f45d84cb5
    namespace: quota
    resourceVersion: "543"
    uid: 6092ddde-0d60-4500-b26e-8a25ce9208a3
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "search-6f45d84cb5-tsntk" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: search-6f45d84cb5.18f48ec34216a49e
    namespace: quota
    resourceVersion: "574"
    uid: 9e2fd589-d638-4b6f-adbb-bcf8a2071527
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: search-6f45d84cb5
    namespace: quota
    resourceVersion: "543"
    uid: 6092ddde-0d60-4500-b26e-8a25ce9208a3
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: 'Error creating: pods "search-6f45d84cb5-742bs" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:41Z"
    name: search-6f45d84cb5.18f48ec345702199
    namespace: quota
    resourceVersion: "607"
    uid: 15e65229-5a65-43a2-8eb7-38ad976e9b4e
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:41Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: search-6f45d84cb5
    namespace: quota
    resourceVersion: "543"
    uid: 6092ddde-0d60-4500-b26e-8a25ce9208a3
  kind: Event
  lastTimestamp: "2026-12-25T17:18:41Z"
  message: 'Error creating: pods "search-6f45d84cb5-d95tv" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: search-6f45d84cb5.18f48ec363289b75
    namespace: quota
    resourceVersion: "624"
    uid: 39edeec2-c098-475a-b73b-0fbdf03e3a36
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:41Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: search-6f45d84cb5
    namespace: quota
    resourceVersion: "543"
    uid: 6092ddde-0d60-4500-b26e-8a25ce9208a3
  kind: Event
  lastTimestamp: "2026-12-25T17:18:41Z"
  message: 'Error creating: pods "search-6f45d84cb5-trwlx" is forbidden: exceeded
    quota: compute, requested: requests.cpu=2, used: requests.cpu=0, limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: search-6f45d84cb5.18f48ec3925be449
    namespace: quota
    resourceVersion: "633"
    uid: 2169b2f7-0e6f-40d9-9514-d5e9d5fef178
  reason: FailedCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 4
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:43Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: search-6f45d84cb5
    namespace: quota
    resourceVersion: "543"
    uid: 6092ddde-0d60-4500-b26e-8a25ce9208a3
  kind: Event
  lastTimestamp: "2026-12-25T17:19:01Z"
  message: '(combined from similar events): Error creating: pods "search-6f45d84cb5-nqcxw"
    is forbidden: exceeded quota: compute, requested: requests.cpu=2, used: requests.cpu=0,
    limited: requests.cpu=1'
  metadata:
    creationTimestamp: "2026-12-25T17:18:43Z"
    name: search-6f45d84cb5.18f48ec3dedad261
    namespace: quota
    resourceVersion: "682"
    uid: fa163a20-6357-4be3-8697-4ef69205aa56
  reason: FailedCreate
  reportingComponent: ""
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: search
    namespace: quota
    resourceVersion: "538"
    uid: 65d05d07-c818-4edc-a8f9-392f59765ed4
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: Scaled up replica set search-6f45d84cb5 from 0 to 2
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: search.18f48ec33150d085
    namespace: quota
    resourceVersion: "540"
    uid: d96ae178-1204-435c-96b3-2baf0ca2d1b7
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
