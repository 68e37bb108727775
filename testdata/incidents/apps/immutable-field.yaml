apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: immutable-field
  namespace: argocd
spec:
  project: default
  source:
    repoURL: git://127.0.0.1/incidents
    path: immutable-field
  destination:
    server: https://kubernetes.default.svc
    namespace: immutable-field
