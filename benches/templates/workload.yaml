---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web-$number
  namespace: shop
  labels: {app: web-$number, team: shop}
spec:
  replicas: 2
  selector:
    matchLabels: {app: web-$number}
  template:
    metadata:
      labels: {app: web-$number, team: shop}
    spec:
      containers:
        - name: web
          image: registry.example/web:$tag
          ports: [{name: http, containerPort: 8080}]
          env: [{name: MODE, value: production}, {name: PORT, value: "8080"}]
          readinessProbe: {httpGet: {path: /ready, port: http}}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {memory: 256Mi}
          volumeMounts: [{name: scratch, mountPath: /tmp}]
      volumes: [{name: scratch, emptyDir: {}}]
