apiVersion: v1
kind: Namespace
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"v1","kind":"Namespace","metadata":{"annotations":{},"name":"shop"},"spec":{},"status":{}}
  creationTimestamp: "2026-12-25T17:15:00Z"
  labels:
    kubernetes.io/metadata.name: shop
  managedFields:
  - apiVersion: v1
    fieldsType: FieldsV1
    fieldsV1:
      f:metadata:
        f:annotations:
          .: {}
          f:kubectl.kubernetes.io/last-applied-configuration: {}
        f:labels:
          .: {}
          f:kubernetes.io/metadata.name: {}
    manager: kubectl-client-side-apply
    operation: Update
    time: "2026-12-25T17:15:00Z"
  name: shop
  resourceVersion: "186"
  uid: 65d85df5-9bcd-461c-888f-a803cce04696
spec:
  finalizers:
  - kubernetes
status:
  phase: Active
---
apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:15:04Z"
    generateName: web-5b459589d8-
    generation: 1
    labels:
      app: web
      pod-template-hash: 5b459589d8
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:generateName: {}
          f:labels:
            .: {}
            f:app: {}
            f:pod-template-hash: {}
          f:ownerReferences:
            .: {}
            k:{"uid":"d1b6b7d2-e1d0-4f5b-9c58-a7ed84e714b3"}: {}
        f:spec:
          f:containers:
            k:{"name":"web"}:
              .: {}
              f:env:
                .: {}
                k:{"name":"PORT"}:
                  .: {}
                  f:name: {}
                  f:value: {}
              f:image: {}
              f:imagePullPolicy: {}
              f:name: {}
              f:resources: {}
              f:terminationMessagePath: {}
              f:terminationMessagePolicy: {}
          f:dnsPolicy: {}
          f:enableServiceLinks: {}
          f:restartPolicy: {}
          f:schedulerName: {}
          f:securityContext: {}
          f:terminationGracePeriodSeconds: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-25T17:15:04Z"
    name: web-5b459589d8-mw4lz
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-5b459589d8
      uid: d1b6b7d2-e1d0-4f5b-9c58-a7ed84e714b3
    resourceVersion: "217"
    uid: 4e8292e7-385c-487e-a510-0417928adb3e
  spec:
    containers:
    - env:
      - name: PORT
        value: "3000"
      image: web:1.4-hotfix
      imagePullPolicy: IfNotPresent
      name: web
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-fdwg4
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
    - name: kube-api-access-fdwg4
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
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-12-25T17:15:04Z"
    generateName: web-67b84db55-
    generation: 1
    labels:
      app: web
      pod-template-hash: 67b84db55
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:generateName: {}
          f:labels:
            .: {}
            f:app: {}
            f:pod-template-hash: {}
          f:ownerReferences:
            .: {}
            k:{"uid":"08d34b24-6c2f-4d4a-95e0-698ee76b487c"}: {}
        f:spec:
          f:containers:
            k:{"name":"web"}:
              .: {}
              f:env:
                .: {}
                k:{"name":"DEBUG"}:
                  .: {}
                  f:name: {}
                  f:value: {}
                k:{"name":"PORT"}:
                  .: {}
                  f:name: {}
                  f:value: {}
              f:image: {}
              f:imagePullPolicy: {}
              f:name: {}
              f:resources: {}
              f:terminationMessagePath: {}
              f:terminationMessagePolicy: {}
          f:dnsPolicy: {}
          f:enableServiceLinks: {}
          f:restartPolicy: {}
          f:schedulerName: {}
          f:securityContext: {}
          f:terminationGracePeriodSeconds: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-25T17:15:04Z"
    name: web-67b84db55-tkcsz
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: ReplicaSet
      name: web-67b84db55
      uid: 08d34b24-6c2f-4d4a-95e0-698ee76b487c
    resourceVersion: "238"
    uid: 435ec47d-1152-4836-b16e-8056a6c2934b
  spec:
    containers:
    - env:
      - name: PORT
        value: "3000"
      - name: DEBUG
        value: "1"
      image: web:1.4-hotfix
      imagePullPolicy: IfNotPresent
      name: web
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - mountPath: /var/run/secrets/kubernetes.io/serviceaccount
        name: kube-api-access-89wzw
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
    - name: kube-api-access-89wzw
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
    phase: Pending
    qosClass: BestEffort
- apiVersion: v1
  kind: Service
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","kind":"Service","metadata":{"annotations":{},"name":"web","namespace":"shop"},"spec":{"ports":[{"port":80,"targetPort":3000}],"selector":{"app":"web"}}}
    creationTimestamp: "2026-12-25T17:15:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:kubectl.kubernetes.io/last-applied-configuration: {}
        f:spec:
          f:internalTrafficPolicy: {}
          f:ports:
            .: {}
            k:{"port":80,"protocol":"TCP"}:
              .: {}
              f:port: {}
              f:protocol: {}
              f:targetPort: {}
          f:selector: {}
          f:sessionAffinity: {}
          f:type: {}
      manager: kubectl-client-side-apply
      operation: Update
      time: "2026-12-25T17:15:00Z"
    name: web
    namespace: shop
    resourceVersion: "205"
    uid: 9747bfaf-09e9-4df7-a67c-e6e6a3e147e5
  spec:
    clusterIP: 10.96.37.105
    clusterIPs:
    - 10.96.37.105
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - port: 80
      protocol: TCP
      targetPort: 3000
    selector:
      app: web
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      deployment.kubernetes.io/revision: "3"
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"name":"web","namespace":"shop"},"spec":{"replicas":1,"selector":{"matchLabels":{"app":"web"}},"template":{"metadata":{"labels":{"app":"web"}},"spec":{"containers":[{"env":[{"name":"PORT","value":"3000"}],"image":"web:1.4","name":"web"}]}}}}
    creationTimestamp: "2026-12-25T17:15:00Z"
    generation: 3
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:kubectl.kubernetes.io/last-applied-configuration: {}
        f:spec:
          f:progressDeadlineSeconds: {}
          f:replicas: {}
          f:revisionHistoryLimit: {}
          f:selector: {}
          f:strategy:
            f:rollingUpdate:
              .: {}
              f:maxSurge: {}
              f:maxUnavailable: {}
            f:type: {}
          f:template:
            f:metadata:
              f:labels:
                .: {}
                f:app: {}
            f:spec:
              f:containers:
                k:{"name":"web"}:
                  .: {}
                  f:env:
                    .: {}
                    k:{"name":"PORT"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                  f:imagePullPolicy: {}
                  f:name: {}
                  f:resources: {}
                  f:terminationMessagePath: {}
                  f:terminationMessagePolicy: {}
              f:dnsPolicy: {}
              f:restartPolicy: {}
              f:schedulerName: {}
              f:securityContext: {}
              f:terminationGracePeriodSeconds: {}
      manager: kubectl-client-side-apply
      operation: Update
      time: "2026-12-25T17:15:00Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:deployment.kubernetes.io/revision: {}
        f:status:
          f:conditions:
            .: {}
            k:{"type":"Available"}:
              .: {}
              f:lastTransitionTime: {}
              f:lastUpdateTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
            k:{"type":"Progressing"}:
              .: {}
              f:lastTransitionTime: {}
              f:lastUpdateTime: {}
              f:message: {}
              f:reason: {}
              f:status: {}
              f:type: {}
          f:observedGeneration: {}
          f:replicas: {}
          f:unavailableReplicas: {}
          f:updatedReplicas: {}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: "2026-12-25T17:15:04Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:template:
            f:spec:
              f:containers:
                k:{"name":"web"}:
                  f:env:
                    k:{"name":"DEBUG"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                  f:image: {}
      manager: kubectl-set
      operation: Update
      time: "2026-12-25T17:15:04Z"
    name: web
    namespace: shop
    resourceVersion: "243"
    uid: f423bb51-a40c-4ac5-ad5d-c1f3253cfbaa
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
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
        - env:
          - name: PORT
            value: "3000"
          - name: DEBUG
            value: "1"
          image: web:1.4-hotfix
          imagePullPolicy: IfNotPresent
          name: web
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
    - lastTransitionTime: "2026-12-25T17:15:00Z"
      lastUpdateTime: "2026-12-25T17:15:00Z"
      message: Deployment does not have minimum availability.
      reason: MinimumReplicasUnavailable
      status: "False"
      type: Available
    - lastTransitionTime: "2026-12-25T17:15:00Z"
      lastUpdateTime: "2026-12-25T17:15:04Z"
      message: ReplicaSet "web-67b84db55" is progressing.
      reason: ReplicaSetUpdated
      status: "True"
      type: Progressing
    observedGeneration: 3
    replicas: 2
    unavailableReplicas: 2
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "2"
    creationTimestamp: "2026-12-25T17:15:04Z"
    generation: 1
    labels:
      app: web
      pod-template-hash: 5b459589d8
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:deployment.kubernetes.io/desired-replicas: {}
            f:deployment.kubernetes.io/max-replicas: {}
            f:deployment.kubernetes.io/revision: {}
          f:labels:
            .: {}
            f:app: {}
            f:pod-template-hash: {}
          f:ownerReferences:
            .: {}
            k:{"uid":"f423bb51-a40c-4ac5-ad5d-c1f3253cfbaa"}: {}
        f:spec:
          f:replicas: {}
          f:selector: {}
          f:template:
            f:metadata:
              f:labels:
                .: {}
                f:app: {}
                f:pod-template-hash: {}
            f:spec:
              f:containers:
                k:{"name":"web"}:
                  .: {}
                  f:env:
                    .: {}
                    k:{"name":"PORT"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                  f:image: {}
                  f:imagePullPolicy: {}
                  f:name: {}
                  f:resources: {}
                  f:terminationMessagePath: {}
                  f:terminationMessagePolicy: {}
              f:dnsPolicy: {}
              f:restartPolicy: {}
              f:schedulerName: {}
              f:securityContext: {}
              f:terminationGracePeriodSeconds: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-25T17:15:04Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:fullyLabeledReplicas: {}
          f:observedGeneration: {}
          f:replicas: {}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: "2026-12-25T17:15:04Z"
    name: web-5b459589d8
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: f423bb51-a40c-4ac5-ad5d-c1f3253cfbaa
    resourceVersion: "221"
    uid: d1b6b7d2-e1d0-4f5b-9c58-a7ed84e714b3
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 5b459589d8
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 5b459589d8
      spec:
        containers:
        - env:
          - name: PORT
            value: "3000"
          image: web:1.4-hotfix
          imagePullPolicy: IfNotPresent
          name: web
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 1
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "3"
    creationTimestamp: "2026-12-25T17:15:04Z"
    generation: 2
    labels:
      app: web
      pod-template-hash: 67b84db55
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:deployment.kubernetes.io/desired-replicas: {}
            f:deployment.kubernetes.io/max-replicas: {}
            f:deployment.kubernetes.io/revision: {}
          f:labels:
            .: {}
            f:app: {}
            f:pod-template-hash: {}
          f:ownerReferences:
            .: {}
            k:{"uid":"f423bb51-a40c-4ac5-ad5d-c1f3253cfbaa"}: {}
        f:spec:
          f:replicas: {}
          f:selector: {}
          f:template:
            f:metadata:
              f:labels:
                .: {}
                f:app: {}
                f:pod-template-hash: {}
            f:spec:
              f:containers:
                k:{"name":"web"}:
                  .: {}
                  f:env:
                    .: {}
                    k:{"name":"DEBUG"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                    k:{"name":"PORT"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                  f:image: {}
                  f:imagePullPolicy: {}
                  f:name: {}
                  f:resources: {}
                  f:terminationMessagePath: {}
                  f:terminationMessagePolicy: {}
              f:dnsPolicy: {}
              f:restartPolicy: {}
              f:schedulerName: {}
              f:securityContext: {}
              f:terminationGracePeriodSeconds: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-25T17:15:04Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:fullyLabeledReplicas: {}
          f:observedGeneration: {}
          f:replicas: {}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: "2026-12-25T17:15:04Z"
    name: web-67b84db55
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: f423bb51-a40c-4ac5-ad5d-c1f3253cfbaa
    resourceVersion: "242"
    uid: 08d34b24-6c2f-4d4a-95e0-698ee76b487c
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
        pod-template-hash: 67b84db55
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 67b84db55
      spec:
        containers:
        - env:
          - name: PORT
            value: "3000"
          - name: DEBUG
            value: "1"
          image: web:1.4-hotfix
          imagePullPolicy: IfNotPresent
          name: web
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    fullyLabeledReplicas: 1
    observedGeneration: 2
    replicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    annotations:
      deployment.kubernetes.io/desired-replicas: "1"
      deployment.kubernetes.io/max-replicas: "2"
      deployment.kubernetes.io/revision: "1"
    creationTimestamp: "2026-12-25T17:15:00Z"
    generation: 2
    labels:
      app: web
      pod-template-hash: 7896d46f87
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:deployment.kubernetes.io/desired-replicas: {}
            f:deployment.kubernetes.io/max-replicas: {}
            f:deployment.kubernetes.io/revision: {}
          f:labels:
            .: {}
            f:app: {}
            f:pod-template-hash: {}
          f:ownerReferences:
            .: {}
            k:{"uid":"f423bb51-a40c-4ac5-ad5d-c1f3253cfbaa"}: {}
        f:spec:
          f:replicas: {}
          f:selector: {}
          f:template:
            f:metadata:
              f:labels:
                .: {}
                f:app: {}
                f:pod-template-hash: {}
            f:spec:
              f:containers:
                k:{"name":"web"}:
                  .: {}
                  f:env:
                    .: {}
                    k:{"name":"PORT"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                  f:image: {}
                  f:imagePullPolicy: {}
                  f:name: {}
                  f:resources: {}
                  f:terminationMessagePath: {}
                  f:terminationMessagePolicy: {}
              f:dnsPolicy: {}
              f:restartPolicy: {}
              f:schedulerName: {}
              f:securityContext: {}
              f:terminationGracePeriodSeconds: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-25T17:15:04Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:status:
          f:observedGeneration: {}
          f:replicas: {}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: "2026-12-25T17:15:04Z"
    name: web-7896d46f87
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: Deployment
      name: web
      uid: f423bb51-a40c-4ac5-ad5d-c1f3253cfbaa
    resourceVersion: "235"
    uid: 0167b8b2-742f-4c22-b60f-58dd6309a078
  spec:
    replicas: 0
    selector:
      matchLabels:
        app: web
        pod-template-hash: 7896d46f87
    template:
      metadata:
        labels:
          app: web
          pod-template-hash: 7896d46f87
      spec:
        containers:
        - env:
          - name: PORT
            value: "3000"
          image: web:1.4
          imagePullPolicy: IfNotPresent
          name: web
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    observedGeneration: 2
    replicas: 0
- apiVersion: v1
  data:
    eviction: allkeys-lru
    max-memory: 2gb
  kind: ConfigMap
  metadata:
    annotations:
      meta.helm.sh/release-name: cache
      meta.helm.sh/release-namespace: shop
    creationTimestamp: "2026-12-25T17:15:01Z"
    labels:
      app.kubernetes.io/managed-by: Helm
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:eviction: {}
        f:metadata:
          f:annotations:
            f:meta.helm.sh/release-name: {}
            f:meta.helm.sh/release-namespace: {}
          f:labels:
            f:app.kubernetes.io/managed-by: {}
      manager: helm
      operation: Apply
      time: "2026-12-25T17:15:01Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:max-memory: {}
      manager: kubectl-patch
      operation: Update
      time: "2026-12-25T17:15:05Z"
    name: cache
    namespace: shop
    resourceVersion: "245"
    uid: 533bcebf-0e2b-4069-98f2-c266575c0ab8
- apiVersion: v1
  data:
    ca.crt: ""
  kind: ConfigMap
  metadata:
    annotations:
      kubernetes.io/description: Contains a CA bundle that can be used to verify the
        kube-apiserver when using internal endpoints such as the internal service
        IP or kubernetes.default.svc. No other usage is guaranteed across distributions
        of Kubernetes clusters.
    creationTimestamp: "2026-12-25T17:15:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:ca.crt: {}
        f:metadata:
          f:annotations:
            .: {}
            f:kubernetes.io/description: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-25T17:15:00Z"
    name: kube-root-ca.crt
    namespace: shop
    resourceVersion: "194"
    uid: b44da38a-f26f-4c37-aec5-e04119509daf
- apiVersion: v1
  data:
    log-level: info
    pool-size: "50"
  kind: ConfigMap
  metadata:
    annotations:
      kubectl.kubernetes.io/last-applied-configuration: |
        {"apiVersion":"v1","data":{"log-level":"info","pool-size":"20"},"kind":"ConfigMap","metadata":{"annotations":{},"name":"settings","namespace":"shop"}}
    creationTimestamp: "2026-12-25T17:15:00Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:log-level: {}
        f:metadata:
          f:annotations:
            .: {}
            f:kubectl.kubernetes.io/last-applied-configuration: {}
      manager: kubectl-client-side-apply
      operation: Update
      time: "2026-12-25T17:15:00Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:pool-size: {}
      manager: kubectl-patch
      operation: Update
      time: "2026-12-25T17:15:04Z"
    name: settings
    namespace: shop
    resourceVersion: "244"
    uid: adbc7f5c-c3e6-41ea-8d0e-c7bb3783a916
- apiVersion: v1
  data:
    token: bm90LWEtcmVhbC10b2tlbg==
  kind: Secret
  metadata:
    creationTimestamp: "2026-12-25T17:15:05Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:token: {}
        f:type: {}
      manager: kubectl-create
      operation: Update
      time: "2026-12-25T17:15:05Z"
    name: debug-token
    namespace: shop
    resourceVersion: "246"
    uid: d2e4e022-95f1-4572-8da0-0977056ead8d
  type: Opaque
- apiVersion: v1
  data:
    release: SDRzSUFBQUFBQUFDLzVTVFhXK2JQQnpGdndyNlA3ZVFZaWNrcWFWZU5IbWFoTDZzV3B2bGhURlZCaHlnOFF2Q0ppdXIrdDBuMHpXZEtrM1RKRi9Ba1h6OFA4Yy9QNE9rZ2dHQmxLWUZBeGRLdVZOQW5tRlgxdG84Wkt6aXFtVVpFTUErSG5vSWV6aFlvaEZCQWZGUkQvc0lvd0NQeHhHNHdPay9ic2lZVHV1eU1xV1NRQ0NVMmxET25WU0ppak5qWjlHR21rWURnYVByaXd0cFFXdGpKeFRNMEl3YWFyOC9oRGl3V3IrNm9wN2Y4OEVGV3BXcm8zakExb2lyZEE5RU5weTdZSmlvT0RWTUEvbDZkRHVLSjVvWlU4cGM5MW9xdUoyOE94YTJtMG0xRXFzMnhmeVFQS284ZTd5NG9wZzMwZjhxLzR4UG0waHd1VnpQdms4RjR0bDh0dDl1N29yYlhPWGhQQ2lTOVpkaHVEQ2pjQnJjUitzbnZ0MTg0dGY3VHM5M0cvOHFtcy84N1ZKZGhkT0oyVzV5azZ4WEp1bGZCcmZsWk1UYTgyWWxaanBicjM1Y0MxU3dDOFNUOVduTDdpZmpjREZEU2YrT2h3dDBPaTNQODJnVFZkditYWlhnd1RDY3ozUXlONXh0Ymt5eXVFVFQvT3dNWEJBcU0yV1grTU9WRFVnUTlNWjRnRWZqOFhnUXdjczNGdzZVTjdhbVp4RDA2WVlKVmJlMjVqeXhsZXEwWUlLK2xmcjY5Kzd1K3o3eXVyWDBmZEl0aThHdTVOYndkYy9mWnNFQkN2ckRmbVJQRTFTV082WU5FUEE4TDViL09mZXFxVk5Hbkk2RGt6L2NYeXpmWVNET0FjVnlYOHFNT0ZNbGQyVitRNnRZdnFGRll1azRsb1pmbHJFOHFvSStlYUtMVDV6WTVvL0J5dXhRcHFZenBwenZXYXM5WGpleGpPWHZWQ0szUTB4WE5MVkpkYUdxRHRHS3R3K0NtVUxaNTZNMWhaZWZBUUFBLy84WXNUVWdud01BQUE9PQ==
  kind: Secret
  metadata:
    creationTimestamp: "2026-12-25T17:15:01Z"
    labels:
      modifiedAt: "1798218901"
      name: cache
      owner: helm
      status: deployed
      version: "1"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:release: {}
        f:metadata:
          f:labels:
            .: {}
            f:modifiedAt: {}
            f:name: {}
            f:owner: {}
            f:status: {}
            f:version: {}
        f:type: {}
      manager: Helm
      operation: Update
      time: "2026-12-25T17:15:01Z"
    name: sh.helm.release.v1.cache.v1
    namespace: shop
    resourceVersion: "213"
    uid: 488ae0fb-ef77-4be1-abfb-12bd05f5fcbe
  type: helm.sh/release.v1
- apiVersion: v1
  kind: ServiceAccount
  metadata:
    creationTimestamp: "2026-12-25T17:15:00Z"
    name: default
    namespace: shop
    resourceVersion: "196"
    uid: 65aadd67-068d-4468-8049-c3811a70a23a
- apiVersion: v1
  kind: Endpoints
  metadata:
    annotations:
      endpoints.kubernetes.io/last-change-trigger-time: "2026-12-25T17:15:00Z"
    creationTimestamp: "2026-12-25T17:15:00Z"
    labels:
      endpoints.kubernetes.io/managed-by: endpoint-controller
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            .: {}
            f:endpoints.kubernetes.io/last-change-trigger-time: {}
          f:labels:
            .: {}
            f:endpoints.kubernetes.io/managed-by: {}
      manager: kube-controller-manager
      operation: Update
      time: "2026-12-25T17:15:00Z"
    name: web
    namespace: shop
    resourceVersion: "210"
    uid: e2001dd7-93a5-4bea-83d8-c5fe64dda79a
kind: List
metadata:
  resourceVersion: ""
