apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: failed-hook
  namespace: argocd
spec:
  project: default
  source:
    repoURL: git://127.0.0.1/incidents
    path: failed-hook
  destination:
    server: https://kubernetes.default.svc
    namespace: failed-hook
