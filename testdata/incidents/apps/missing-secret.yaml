apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: missing-secret
  namespace: argocd
spec:
  project: default
  source:
    repoURL: git://127.0.0.1/incidents
    path: missing-secret
  destination:
    server: https://kubernetes.default.svc
    namespace: missing-secret
