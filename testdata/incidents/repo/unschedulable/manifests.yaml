apiVersion: apps/v1
kind: Deployment
metadata:
  name: trainer
spec:
  replicas: 2
  selector:
    matchLabels:
      app: trainer
  template:
    metadata:
      labels:
        app: trainer
    spec:
      containers:
        - name: main
          image: registry.example.com/trainer:1
          resources:
            requests:
              cpu: "64"
      schedulerName: real
