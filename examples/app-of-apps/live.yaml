# Everything is in sync, and the Pod of web keeps crashing.
apiVersion: v1
items:
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    name: root
    namespace: argocd
  spec:
    destination:
      namespace: argocd
      server: https://kubernetes.default.svc
    project: default
    source:
      path: apps
      repoURL: https://git.example.com/platform.git
      targetRevision: main
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    annotations:
      argocd.argoproj.io/enable-health-check: "true"
      argocd.argoproj.io/sync-wave: "0"
      argocd.argoproj.io/tracking-id: root:argoproj.io/Application:argocd/database
    name: database
    namespace: argocd
  spec:
    destination:
      namespace: shop
      server: https://kubernetes.default.svc
    project: default
    source:
      path: database
      repoURL: https://git.example.com/platform.git
      targetRevision: main
  status:
    health:
      status: Healthy
    sync:
      status: Synced
- apiVersion: argoproj.io/v1alpha1
  kind: Application
  metadata:
    annotations:
      argocd.argoproj.io/enable-health-check: "true"
      argocd.argoproj.io/sync-wave: "1"
      argocd.argoproj.io/tracking-id: root:argoproj.io/Application:argocd/web
    name: web
    namespace: argocd
  spec:
    destination:
      namespace: shop
      server: https://kubernetes.default.svc
    project: default
    source:
      path: web
      repoURL: https://git.example.com/platform.git
      targetRevision: main
  status:
    health:
      status: Degraded
    sync:
      status: Synced
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: database:apps/Deployment:shop/database
    generation: 2
    name: database
    namespace: shop
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: database
    template:
      metadata:
        labels:
          app: database
      spec:
        containers:
        - image: registry.example.com/database:16
          name: database
  status:
    availableReplicas: 1
    observedGeneration: 2
    readyReplicas: 1
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      argocd.argoproj.io/tracking-id: web:apps/Deployment:shop/web
    generation: 2
    name: web
    namespace: shop
  spec:
    replicas: 1
    selector:
      matchLabels:
        app: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: registry.example.com/web:2.0
          name: web
  status:
    conditions:
    - reason: ProgressDeadlineExceeded
      status: "False"
      type: Progressing
    observedGeneration: 2
    replicas: 1
    updatedReplicas: 1
- apiVersion: apps/v1
  kind: ReplicaSet
  metadata:
    name: web-6d5f
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: Deployment
      name: web
  spec:
    replicas: 1
  status:
    replicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    name: web-6d5f-x7k2q
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      kind: ReplicaSet
      name: web-6d5f
  spec:
    restartPolicy: Always
  status:
    containerStatuses:
    - lastState:
        terminated:
          exitCode: 137
          reason: OOMKilled
      name: web
      restartCount: 9
      state:
        waiting:
          reason: CrashLoopBackOff
    phase: Running
kind: List
