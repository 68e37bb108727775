apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: $name
  namespace: argocd
spec:
  project: default
  destination:
    server: https://kubernetes.default.svc
    namespace: $name
  source:
    repoURL: https://example.com/shop.git
    targetRevision: HEAD
    path: $path
