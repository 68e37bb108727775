apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: app-of-apps
  namespace: argocd
spec:
  project: default
  source:
    repoURL: git://127.0.0.1/incidents
    path: app-of-apps
  destination:
    server: https://kubernetes.default.svc
    namespace: app-of-apps
