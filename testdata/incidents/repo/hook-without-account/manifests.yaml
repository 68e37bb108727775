apiVersion: batch/v1
kind: Job
metadata:
  name: migrate
  annotations:
    argocd.argoproj.io/hook: PreSync
spec:
  backoffLimit: 0
  template:
    metadata:
      labels:
        app: migrate
    spec:
      containers:
        - name: main
          image: registry.example.com/migrate:1
      restartPolicy: Never
      serviceAccountName: migrator
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
  mode: fast
