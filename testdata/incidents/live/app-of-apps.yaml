apiVersion: v1
items:
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"app-of-apps","namespace":"argocd"},"spec":{"destination":{"namespace":"app-of-apps","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"app-of-apps","repoURL":"git://127.0.0.1/incidents"}}}
    creationTimestamp: "2026-12-25T17:18:33Z"
    generation: 8
    name: app-of-apps
    namespace: argocd
    resourceVersion: "445"
    uid: 994030e7-dd29-40fc-8bb0-1ad7cf244125
  operation:
    sync:
      prune: true
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
  spec:
    destination:
      namespace: app-of-apps
      server: https://kubernetes.default.svc
    project: default
    source:
      path: app-of-apps
      repoURL: git://127.0.0.1/incidents
  status:
    controllerNamespace: argocd
    health:
      lastTransitionTime: "2026-12-25T17:18:37Z"
      status: Progressing
    operationState:
      message: waiting for healthy state of argoproj.io/Application/child
      operation:
        initiatedBy: {}
        retry: {}
        sync:
          prune: true
          revision: 93278a8b80212573265bde26c8456243f94b7e7d
      phase: Running
      startedAt: "2026-12-25T17:18:35Z"
      syncResult:
        resources:
        - group: argoproj.io
          hookPhase: Running
          kind: Application
          message: application.argoproj.io/child created
          name: child
          namespace: argocd
          status: Synced
          syncPhase: Sync
          version: v1alpha1
        revision: 93278a8b80212573265bde26c8456243f94b7e7d
        source:
          path: app-of-apps
          repoURL: git://127.0.0.1/incidents
    reconciledAt: "2026-12-25T17:18:33Z"
    resourceHealthSource: appTree
    resources:
    - kind: ConfigMap
      name: settings
      namespace: app-of-apps
      status: OutOfSync
      syncWave: 1
      version: v1
    - group: argoproj.io
      kind: Application
      name: child
      namespace: argocd
      status: Synced
      version: v1alpha1
    sourceType: Directory
    sync:
      comparedTo:
        destination:
          namespace: app-of-apps
          server: https://kubernetes.default.svc
        source:
          path: app-of-apps
          repoURL: git://127.0.0.1/incidents
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      status: OutOfSync
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: app-of-apps:argoproj.io/Application:argocd/child
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"app-of-apps:argoproj.io/Application:argocd/child"},"name":"child","namespace":"argocd"},"spec":{"destination":{"namespace":"app-of-apps","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"child","repoURL":"git://127.0.0.1/incidents"},"syncPolicy":{"automated":{}}}}
    creationTimestamp: "2026-12-25T17:18:35Z"
    generation: 8
    name: child
    namespace: argocd
    resourceVersion: "429"
    uid: 06fc5973-0128-4a59-9a0b-95107c2c1ed2
  spec:
    destination:
      namespace: app-of-apps
      server: https://kubernetes.default.svc
    project: default
    source:
      path: child
      repoURL: git://127.0.0.1/incidents
    syncPolicy:
      automated: {}
  status:
    controllerNamespace: argocd
    health:
      lastTransitionTime: "2026-12-25T17:18:37Z"
      status: Progressing
    history:
    - deployStartedAt: "2026-12-25T17:18:36Z"
      deployedAt: "2026-12-25T17:18:36Z"
      id: 0
      initiatedBy:
        automated: true
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      source:
        path: child
        repoURL: git://127.0.0.1/incidents
    operationState:
      finishedAt: "2026-12-25T17:18:36Z"
      message: successfully synced (all tasks run)
      operation:
        initiatedBy:
          automated: true
        retry:
          limit: 5
        sync:
          revision: 93278a8b80212573265bde26c8456243f94b7e7d
          source:
            path: child
            repoURL: git://127.0.0.1/incidents
      phase: Succeeded
      startedAt: "2026-12-25T17:18:36Z"
      syncResult:
        resources:
        - group: apps
          hookPhase: Running
          images:
          - registry.example.com/queue:9
          kind: Deployment
          message: deployment.apps/queue created
          name: queue
          namespace: app-of-apps
          status: Synced
          syncPhase: Sync
          version: v1
        revision: 93278a8b80212573265bde26c8456243f94b7e7d
        source:
          path: child
          repoURL: git://127.0.0.1/incidents
    reconciledAt: "2026-12-25T17:18:37Z"
    resourceHealthSource: appTree
    resources:
    - group: apps
      kind: Deployment
      name: queue
      namespace: app-of-apps
      status: Synced
      version: v1
    sourceHydrator: {}
    sourceType: Directory
    summary:
      images:
      - registry.example.com/queue:9
    sync:
      comparedTo:
        destination:
          namespace: app-of-apps
          server: https://kubernetes.default.svc
        source:
          path: child
          repoURL: git://127.0.0.1/incidents
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      status: Synced
kind: List
metadata:
  resourceVersion: ""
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
      argocd.argoproj.io/tracking-id: child:apps/Deployment:app-of-apps/queue
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"child:apps/Deployment:app-of-apps/queue"},"name":"queue","namespace":"app-of-apps"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"queue"}},"template":{"metadata":{"labels":{"app":"queue"}},"spec":{"containers":[{"image":"registry.example.com/queue:9","name":"main"}],"schedulerName":"none"}}}}
    creationTimestamp: "2026-12-25T17:18:36Z"
    generation: 1
    name: queue
    namespace: app-of-apps
    resourceVersion: "419"
    uid: 92a1d8bd-6287-4d6b-b299-88cff334e7fb
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: queue
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: queue
      spec:
        containers:
        - image: registry.example.com/queue:9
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
    - lastTransitionTime: "2026-12-25T17:18:36Z"
      lastUpdateTime: "2026-12-25T17:18:36Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T17:18:36Z"
      lastUpdateTime: "2026-12-25T17:18:36Z"
      message: ReplicaSet "queue-569596989b" is progressing.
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
      argocd.argoproj.io/tracking-id: child:apps/Deployment:app-of-apps/queue
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T17:18:36Z"
    generation: 1
    labels:
      app: queue
      pod-template-hash: 569596989b
    name: queue-569596989b
    namespace: app-of-apps
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: queue
      uid: 92a1d8bd-6287-4d6b-b299-88cff334e7fb
    resourceVersion: "418"
    uid: 62191739-29aa-463a-9a20-9618bddff97f
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: queue
        pod-template-hash: 569596989b
    template:
      metadata:
        labels:
          app: queue
          pod-template-hash: 569596989b
      spec:
        containers:
        - image: registry.example.com/queue:9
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
    creationTimestamp: "2026-12-25T17:18:36Z"
    generateName: queue-569596989b-
    generation: 1
    labels:
      app: queue
      pod-template-hash: 569596989b
    name: queue-569596989b-j4bwq
    namespace: app-of-apps
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: queue-569596989b
      uid: 62191739-29aa-463a-9a20-9618bddff97f
    resourceVersion: "612"
    uid: 1eca52c0-8880-446a-8b1f-967991e65a2c
  spec:
    containers:
    - image: registry.example.com/queue:9
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-4fv65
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
    - name: kube-api-access-4fv65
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
          message: Back-off pulling image "registry.example.com/queue:9"
          reason: ImagePullBackOff
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:36Z"
    generateName: queue-569596989b-
    generation: 1
    labels:
      app: queue
      pod-template-hash: 569596989b
    name: queue-569596989b-v5g9n
    namespace: app-of-apps
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: queue-569596989b
      uid: 62191739-29aa-463a-9a20-9618bddff97f
    resourceVersion: "617"
    uid: f4f2b079-2e1d-4dfb-a615-3bff29701d33
  spec:
    containers:
    - image: registry.example.com/queue:9
      imagePullPolicy: IfNotPresent
      name: main
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-bdv8z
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
    - name: kube-api-access-bdv8z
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
          message: Back-off pulling image "registry.example.com/queue:9"
          reason: ImagePullBackOff
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:36Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: queue-569596989b
    namespace: app-of-apps
    resourceVersion: "406"
    uid: 62191739-29aa-463a-9a20-9618bddff97f
  kind: Event
  lastTimestamp: "2026-12-25T17:18:36Z"
  message: 'Created pod: queue-569596989b-j4bwq'
  metadata:
    creationTimestamp: "2026-12-25T17:18:36Z"
    name: queue-569596989b.18f48ec26102475f
    namespace: app-of-apps
    resourceVersion: "413"
    uid: dbdad3e4-7788-4834-a6ba-4eef37b7b13e
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:36Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: queue-569596989b
    namespace: app-of-apps
    resourceVersion: "406"
    uid: 62191739-29aa-463a-9a20-9618bddff97f
  kind: Event
  lastTimestamp: "2026-12-25T17:18:36Z"
  message: 'Created pod: queue-569596989b-v5g9n'
  metadata:
    creationTimestamp: "2026-12-25T17:18:36Z"
    name: queue-569596989b.18f48ec263d6fa6c
    namespace: app-of-apps
    resourceVersion: "415"
    uid: dd69395a-991a-4aec-9641-c663060bfaea
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:36Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: queue
    namespace: app-of-apps
    resourceVersion: "404"
    uid: 92a1d8bd-6287-4d6b-b299-88cff334e7fb
  kind: Event
  lastTimestamp: "2026-12-25T17:18:36Z"
  message: Scaled up replica set queue-569596989b from 0 to 2
  metadata:
    creationTimestamp: "2026-12-25T17:18:36Z"
    name: queue.18f48ec25ec98ab7
    namespace: app-of-apps
    resourceVersion: "409"
    uid: 42fb2eb3-4710-4add-99d6-4e91271251b9
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
