apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata:
  name: shop
  namespace: argocd
spec:
  goTemplate: true
  goTemplateOptions: [missingkey=error]
  generators:
    - git:
        repoURL: https://git.example.com/platform/monorepo.git
        revision: main
        directories:
          - path: shop/overlays/*
  template:
    metadata:
      name: shop-{{ .path.basename }}
    spec:
      project: default
      destination:
        server: https://kubernetes.default.svc
        namespace: shop-{{ .path.basename }}
      source:
        repoURL: https://git.example.com/platform/monorepo.git
        targetRevision: main
        path: "{{ .path.path }}"
