apiVersion: apps/v1
kind: Deployment
metadata:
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
