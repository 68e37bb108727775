apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: pending-claim
  namespace: argocd
spec:
  project: default
  source:
    repoURL: git://127.0.0.1/incidents
    path: pending-claim
  destination:
    server: https://kubernetes.default.svc
    namespace: pending-claim
