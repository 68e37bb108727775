apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
spec:
  replicas: 2
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      serviceAccountName: web
      containers:
        - name: web
          image: web:1.5
          ports:
            - {name: http, containerPort: 8080}
          envFrom:
            - secretRef: {name: database}
          resources:
            requests: {cpu: 0.5, memory: 1024Mi}
          readinessProbe:
            httpGet: {path: /ready, port: http}
          volumeMounts:
            - {name: proxy, mountPath: /etc/proxy}
      volumes:
        - name: proxy
          configMap: {name: proxy, defaultMode: 0644}
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: shop
spec:
  selector: {app: web}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: web
  namespace: shop
