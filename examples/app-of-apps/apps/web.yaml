apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    argocd.argoproj.io/enable-health-check: "true"
    argocd.argoproj.io/sync-wave: "1"
  name: web
  namespace: argocd
spec:
  destination:
    namespace: shop
    server: https://kubernetes.default.svc
  project: default
  source:
    path: web
    repoURL: https://git.example.com/platform.git
    targetRevision: main
