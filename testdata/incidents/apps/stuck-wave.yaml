apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: stuck-wave
  namespace: argocd
spec:
  project: default
  source:
    repoURL: git://127.0.0.1/incidents
    path: stuck-wave
  destination:
    server: https://kubernetes.default.svc
    namespace: stuck-wave
