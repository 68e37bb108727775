apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: hook-without-account
  namespace: argocd
spec:
  project: default
  source:
    repoURL: git://127.0.0.1/incidents
    path: hook-without-account
  destination:
    server: https://kubernetes.default.svc
    namespace: hook-without-account
