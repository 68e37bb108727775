apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    argocd.argoproj.io/enable-health-check: "true"
    argocd.argoproj.io/sync-wave: "0"
  name: database
  namespace: argocd
spec:
  destination:
    namespace: shop
    server: https://kubernetes.default.svc
  project: default
  source:
    path: database
    repoURL: https://git.example.com/platform.git
    targetRevision: main
