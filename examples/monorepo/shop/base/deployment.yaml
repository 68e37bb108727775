apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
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
          image: registry.example.com/shop/web
          envFrom:
            - configMapRef:
                name: web
          resources:
            requests:
              cpu: 0.25
              memory: 128Mi
