# The cluster runs what Git asks for, and that runs out of memory.
apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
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
