apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: unschedulable
  namespace: argocd
spec:
  project: default
  source:
    repoURL: git://127.0.0.1/incidents
    path: unschedulable
  destination:
    server: https://kubernetes.default.svc
    namespace: unschedulable
