apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: gateway
  namespace: argocd
spec:
  project: default
  destination:
    server: https://kubernetes.default.svc
    namespace: gateway
  source:
    repoURL: https://git.example.com/platform/monorepo.git
    targetRevision: main
    path: charts/gateway
    helm:
      valueFiles:
        - values-prod.yaml
      parameters:
        - name: image.tag
          value: 1.27.4
