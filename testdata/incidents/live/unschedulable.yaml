apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"argoproj.io/v1alpha1","kind":"Application","metadata":{"annotations":{},"name":"unschedulable","namespace":"argocd"},"spec":{"destination":{"namespace":"unschedulable","server":"https://kubernetes.default.svc"},"project":"default","source":{"path":"unschedulable","repoURL":"git://127.0.0.1/incidents"}}}
  creationTimestamp: "2026-12-25T17:18:34Z"
  generation: 9
  name: unschedulable
  namespace: argocd
  resourceVersion: "605"
  uid: a5ad3c85-8fde-428c-b6ce-23244ebee97c
spec:
  destination:
    namespace: unschedulable
    server: https://kubernetes.default.svc
  project: default
  source:
    path: unschedulable
    repoURL: git://127.0.0.1/incidents
status:
  controllerNamespace: argocd
  health:
    lastTransitionTime: "2026-12-25T17:18:41Z"
    status: Progressing
  history:
  - deployStartedAt: "2026-12-25T17:18:40Z"
    deployedAt: "2026-12-25T17:18:40Z"
    id: 0
    initiatedBy: {}
    revision: 93278a8b80212573265bde26c8456243f94b7e7d
    source:
      path: unschedulable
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
    startedAt: "2026-12-25T17:18:40Z"
    syncResult:
      resources:
      - group: apps
        hookPhase: Running
        images:
        - registry.example.com/trainer:1
        kind: Deployment
        message: deployment.apps/trainer created
        name: trainer
        namespace: unschedulable
        status: Synced
        syncPhase: Sync
        version: v1
      revision: 93278a8b80212573265bde26c8456243f94b7e7d
      source:
        path: unschedulable
        repoURL: git://127.0.0.1/incidents
  reconciledAt: "2026-12-25T17:18:41Z"
  resourceHealthSource: appTree
  resources:
  - group: apps
    kind: Deployment
    name: trainer
    namespace: unschedulable
    status: Synced
    version: v1
  sourceType: Directory
  summary:
    images:
    - registry.example.com/trainer:1
  sync:
    comparedTo:
      destination:
        namespace: unschedulable
        server: https://kubernetes.default.svc
      source:
        path: unschedulable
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
      argocd.argoproj.io/tracking-id: unschedulable:apps/Deployment:unschedulable/trainer
      deployment.kubernetes.io/revision: "1"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{"argocd.argoproj.io/tracking-id":"unschedulable:apps/Deployment:unschedulable/trainer"},"name":"trainer","namespace":"unschedulable"},"spec":{"replicas":2,"selector":{"matchLabels":{"app":"trainer"}},"template":{"metadata":{"labels":{"app":"trainer"}},"spec":{"containers":[{"image":"registry.example.com/trainer:1","name":"main","resources":{"requests":{"cpu":"64"}}}],"schedulerName":"real"}}}}
    creationTimestamp: "2026-12-25T17:18:40Z"
    generation: 1
    name: trainer
    namespace: unschedulable
    resourceVersion: "616"
    uid: f0ace057-4c37-46c0-a015-4a85ed5c5934
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: trainer
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: trainer
      spec:
        containers:
        - image: registry.example.com/trainer:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            requests:
              cpu: "64"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: real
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
      lastUpdateTime: "2026-12-25T17:18:41Z"
      message: ReplicaSet "trainer-f588c45b6" is progressing.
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
      argocd.argoproj.io/tracking-id: unschedulable:apps/Deployment:unschedulable/trainer
      deployment.kubernetes.io/desired-replicas: "2"
      deployment.kubernetes.io/max-replicas: "3"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T17:18:40Z"
    generation: 1
    labels:
      app: trainer
      pod-template-hash: f588c45b6
    name: trainer-f588c45b6
    namespace: unschedulable
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: trainer
      uid: f0ace057-4c37-46c0-a015-4a85ed5c5934
    resourceVersion: "615"
    uid: 860f3f4c-9034-4c2d-bcda-433f5204d282
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: trainer
        pod-template-hash: f588c45b6
    template:
      metadata:
        labels:
          app: trainer
          pod-template-hash: f588c45b6
      spec:
        containers:
        - image: registry.example.com/trainer:1
          imagePullPolicy: IfNotPresent
          name: main
          resources:
            requests:
              cpu: "64"
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: real
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    fullyLabeledReplicas: 2
    observedGeneration: 1
    replicas: 2
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:41Z"
    generateName: trainer-f588c45b6-
    generation: 1
    labels:
      app: trainer
      pod-template-hash: f588c45b6
    name: trainer-f588c45b6-6rh88
    namespace: unschedulable
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: trainer-f588c45b6
      uid: 860f3f4c-9034-4c2d-bcda-433f5204d282
    resourceVersion: "598"
    uid: 86653e54-4e2d-4894-9eae-75ac4a32d039
  spec:
    containers:
    - image: registry.example.com/trainer:1
      imagePullPolicy: IfNotPresent
      name: main
      resources:
        requests:
          cpu: "64"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-n6dzz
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
    - name: kube-api-access-n6dzz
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
      lastTransitionTime: "2026-12-25T17:18:41Z"
      message: '0/1 nodes are available: 1 Insufficient cpu. no new claims to deallocate,
        preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.'
      observedGeneration: 1
      reason: Unschedulable
      status: "False"
      type: PodScheduled
    phase: Pending
    qosClass: Burstable
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:18:41Z"
    generateName: trainer-f588c45b6-
    generation: 1
    labels:
      app: trainer
      pod-template-hash: f588c45b6
    name: trainer-f588c45b6-c77xs
    namespace: unschedulable
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: trainer-f588c45b6
      uid: 860f3f4c-9034-4c2d-bcda-433f5204d282
    resourceVersion: "602"
    uid: 9b1288fb-dc98-4ded-bf55-ea53e79ce34d
  spec:
    containers:
    - image: registry.example.com/trainer:1
      imagePullPolicy: IfNotPresent
      name: main
      resources:
        requests:
          cpu: "64"
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-x4gwh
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
    - name: kube-api-access-x4gwh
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
      lastTransitionTime: "2026-12-25T17:18:41Z"
      message: '0/1 nodes are available: 1 Insufficient cpu. no new claims to deallocate,
        preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.'
      observedGeneration: 1
      reason: Unschedulable
      status: "False"
      type: PodScheduled
    phase: Pending
    qosClass: Burstable
- action: Scheduling
  apiVersion: v1
  eventTime: "2026-12-25T17:18:41.159019Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: trainer-f588c45b6-6rh88
    namespace: unschedulable
    resourceVersion: "596"
    uid: 86653e54-4e2d-4894-9eae-75ac4a32d039
  kind: Event
  lastTimestamp: null
  message: '0/1 nodes are available: 1 Insufficient cpu. no new claims to deallocate,
    preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.'
  metadata:
    creationTimestamp: "2026-12-25T17:18:41Z"
    name: trainer-f588c45b6-6rh88.18f48ec368ffaec4
    namespace: unschedulable
    resourceVersion: "597"
    uid: 796aa37a-52e8-42e1-8a40-16d1864cf333
  reason: FailedScheduling
  reportingComponent: real
  reportingInstance: real-vm
  source: {}
  type: Warning
- action: Scheduling
  apiVersion: v1
  eventTime: "2026-12-25T17:18:41.257143Z"
  firstTimestamp: null
  involvedObject:
    apiVersion: v1
    kind: Pod
    name: trainer-f588c45b6-c77xs
    namespace: unschedulable
    resourceVersion: "601"
    uid: 9b1288fb-dc98-4ded-bf55-ea53e79ce34d
  kind: Event
  lastTimestamp: null
  message: '0/1 nodes are available: 1 Insufficient cpu. no new claims to deallocate,
    preemption: 0/1 nodes are available: 1 Preemption is not helpful for scheduling.'
  metadata:
    creationTimestamp: "2026-12-25T17:18:41Z"
    name: trainer-f588c45b6-c77xs.18f48ec36ed8ed6e
    namespace: unschedulable
    resourceVersion: "603"
    uid: 338bf348-3a97-4e74-87e9-0d26fe9dff49
  reason: FailedScheduling
  reportingComponent: real
  reportingInstance: real-vm
  source: {}
  type: Warning
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:41Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: trainer-f588c45b6
    namespace: unschedulable
    resourceVersion: "582"
    uid: 860f3f4c-9034-4c2d-bcda-433f5204d282
  kind: Event
  lastTimestamp: "2026-12-25T17:18:41Z"
  message: 'Created pod: trainer-f588c45b6-6rh88'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: trainer-f588c45b6.18f48ec369733f84
    namespace: unschedulable
    resourceVersion: "626"
    uid: 64eb44e7-775b-4f38-bcdd-724db123db57
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:41Z"
  involvedObject:
    apiVersion: apps/v1
    kind: ReplicaSet
    name: trainer-f588c45b6
    namespace: unschedulable
    resourceVersion: "582"
    uid: 860f3f4c-9034-4c2d-bcda-433f5204d282
  kind: Event
  lastTimestamp: "2026-12-25T17:18:41Z"
  message: 'Created pod: trainer-f588c45b6-c77xs'
  metadata:
    creationTimestamp: "2026-12-25T17:18:42Z"
    name: trainer-f588c45b6.18f48ec36f46017a
    namespace: unschedulable
    resourceVersion: "628"
    uid: a309accd-ca64-4b2e-b795-8429611aa4c9
  reason: SuccessfulCreate
  reportingComponent: replicaset-controller
  reportingInstance: ""
  source:
    component: replicaset-controller
  type: Normal
- apiVersion: v1
  count: 1
  eventTime: null
  firstTimestamp: "2026-12-25T17:18:40Z"
  involvedObject:
    apiVersion: apps/v1
    kind: Deployment
    name: trainer
    namespace: unschedulable
    resourceVersion: "581"
    uid: f0ace057-4c37-46c0-a015-4a85ed5c5934
  kind: Event
  lastTimestamp: "2026-12-25T17:18:40Z"
  message: Scaled up replica set trainer-f588c45b6 from 0 to 2
  metadata:
    creationTimestamp: "2026-12-25T17:18:40Z"
    name: trainer.18f48ec35b6b565a
    namespace: unschedulable
    resourceVersion: "584"
    uid: f043cd41-2395-41d3-aa53-cf41dffaab8b
  reason: ScalingReplicaSet
  reportingComponent: deployment-controller
  reportingInstance: ""
  source:
    component: deployment-controller
  type: Normal
kind: List
metadata:
  resourceVersion: ""
