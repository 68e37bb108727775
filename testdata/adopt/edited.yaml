# Each object is applied many times, under a number of its own, and then edited by hand.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: NAME
  labels: {app: web, tier: front}
  annotations:
    example.com/owner: 'shop' # who is paged
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      # Spot nodes are cheaper.
      tolerations:
        - key: spot
          operator: Exists
      containers:
        - name: web
          image: "web:1" # set by the release job
          args: [serve, --quiet]
          env:
            - name: PORT
              value: "3000"
            - {name: MODE, value: fast}
          ports:
            - containerPort: 3000
          resources:
            limits: {cpu: 0.5, memory: 1024Mi}
          readinessProbe:
            httpGet: {path: /ready, port: 3000}
        - name: proxy
          image: proxy:1
---
apiVersion: v1
kind: ConfigMap
metadata:
    name: NAME
data:
    # The database allows 100.
    pool: "20"
    level: info
    proxy.conf: |
        timeout 30s;
        retries 2;
---
apiVersion: v1
kind: Service
metadata:
  name: NAME
spec:
  selector:
    app: web # as in the Deployment
  ports:
  - name: http
    port: 80
  - name: admin
    port: 81
