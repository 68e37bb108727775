apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
spec:
  replicas: 2
  selector:
    matchLabels:
      app: cart
  template:
    metadata:
      labels:
        app: cart
    spec:
      containers:
        - name: main
          image: registry.example.com/cart:1
          resources:
            requests:
              cpu: "2"
  progressDeadlineSeconds: 5
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: catalog
spec:
  replicas: 2
  selector:
    matchLabels:
      app: catalog
  template:
    metadata:
      labels:
        app: catalog
    spec:
      containers:
        - name: main
          image: registry.example.com/catalog:1
          resources:
            requests:
              cpu: "2"
  progressDeadlineSeconds: 5
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
spec:
  replicas: 2
  selector:
    matchLabels:
      app: checkout
  template:
    metadata:
      labels:
        app: checkout
    spec:
      containers:
        - name: main
          image: registry.example.com/checkout:1
          resources:
            requests:
              cpu: "2"
  progressDeadlineSeconds: 5
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: search
spec:
  replicas: 2
  selector:
    matchLabels:
      app: search
  template:
    metadata:
      labels:
        app: search
    spec:
      containers:
        - name: main
          image: registry.example.com/search:1
          resources:
            requests:
              cpu: "2"
  progressDeadlineSeconds: 5
