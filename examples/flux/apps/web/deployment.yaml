apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  replicas: ${WEB_REPLICAS:=2}
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: web
        image: registry.example.com/web:${WEB_VERSION}
