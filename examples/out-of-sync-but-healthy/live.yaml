# The release before the one in Git, running well.
apiVersion: v1
items:
- apiVersion: apps/v1
  kind: Deployment
  metadata:
    generation: 2
    name: web
    namespace: shop
  spec:
    replicas: 2
    selector:
      matchLabels:
        app: web
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - image: registry.example.com/web:1.9
          name: web
  status:
    availableReplicas: 2
    observedGeneration: 2
    readyReplicas: 2
    replicas: 2
    updatedReplicas: 2
kind: List
