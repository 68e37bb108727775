apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: forbidden-destination
  namespace: argocd
spec:
  project: team
  source:
    repoURL: git://127.0.0.1/incidents
    path: forbidden-destination
  destination:
    server: https://kubernetes.default.svc
    namespace: forbidden-destination
