apiVersion: batch/v1
kind: Job
metadata:
  annotations:
    argocd.argoproj.io/hook: PostSync
  name: smoke-test
  namespace: shop
spec:
  template:
    spec:
      containers:
      - image: registry.example.com/smoke-test:1.0
        name: smoke-test
      restartPolicy: Never
