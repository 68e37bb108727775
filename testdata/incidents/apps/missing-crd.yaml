apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: missing-crd
  namespace: argocd
spec:
  project: default
  source:
    repoURL: git://127.0.0.1/incidents
    path: missing-crd
  destination:
    server: https://kubernetes.default.svc
    namespace: missing-crd
