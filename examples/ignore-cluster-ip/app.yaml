apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: web
  namespace: argocd
spec:
  project: default
  source:
    repoURL: https://git.example.com/shop.git
    path: manifests
  destination:
    server: https://kubernetes.default.svc
    namespace: shop
  ignoreDifferences:
    - group: ""
      kind: Service
      jsonPointers: [/spec/clusterIP]
  syncPolicy:
    # Without this a sync would still send Git's address, and be refused.
    syncOptions: [RespectIgnoreDifferences=true]
