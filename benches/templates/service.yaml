apiVersion: v1
kind: ServiceAccount
metadata:
  name: $name
  annotations:
    argocd.argoproj.io/tracking-id: $application:/ServiceAccount:$application/$name
  labels:
    app.kubernetes.io/name: $name
    app.kubernetes.io/part-of: shop
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: $name
  annotations:
    argocd.argoproj.io/tracking-id: $application:/ConfigMap:$application/$name
  labels:
    app.kubernetes.io/name: $name
    app.kubernetes.io/part-of: shop
data:
  LOG_LEVEL: info
  settings.toml: |
    [server]
    listen = "0.0.0.0:8080"
    read_timeout = "5s"

    [database]
    host = "postgres.data.svc"
    name = "$name"
    pool = 20
---
apiVersion: v1
kind: Service
metadata:
  name: $name
  annotations:
    argocd.argoproj.io/tracking-id: $application:/Service:$application/$name
  labels:
    app.kubernetes.io/name: $name
    app.kubernetes.io/part-of: shop
spec:
  selector:
    app.kubernetes.io/name: $name
  ports:
    - name: http
      port: 80
      targetPort: http
    - name: metrics
      port: 9090
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: $name
  annotations:
    argocd.argoproj.io/tracking-id: $application:networking.k8s.io/NetworkPolicy:$application/$name
  labels:
    app.kubernetes.io/name: $name
    app.kubernetes.io/part-of: shop
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: $name
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/part-of: shop
      ports:
        - port: 8080
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: $name
  annotations:
    argocd.argoproj.io/tracking-id: $application:apps/Deployment:$application/$name
  labels:
    app.kubernetes.io/name: $name
    app.kubernetes.io/part-of: shop
spec:
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: $name
  template:
    metadata:
      labels:
        app.kubernetes.io/name: $name
        app.kubernetes.io/part-of: shop
    spec:
      serviceAccountName: $name
      containers:
        - name: server
          image: example.com/shop/$name:1.4.0
          args:
            - --config=/etc/shop/settings.toml
          env:
            - name: LOG_LEVEL
              valueFrom:
                configMapKeyRef:
                  name: $name
                  key: LOG_LEVEL
            - name: DATABASE_PASSWORD
              valueFrom:
                secretKeyRef:
                  name: database
                  key: password
            - name: GOMAXPROCS
              value: "2"
          ports:
            - name: http
              containerPort: 8080
          readinessProbe:
            httpGet:
              path: /ready
              port: http
          resources:
            requests:
              cpu: 0.25
              memory: 256Mi
            limits:
              memory: 0.5Gi
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
          volumeMounts:
            - name: settings
              mountPath: /etc/shop
        - name: exporter
          image: example.com/shop/exporter:0.9.2
          ports:
            - name: metrics
              containerPort: 9090
      volumes:
        - name: settings
          configMap:
            name: $name
