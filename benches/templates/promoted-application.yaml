apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  annotations:
    kargo.akuity.io/authorized-stage: $project:$stage
  name: $name
  namespace: argocd
spec:
  destination:
    namespace: $name
    server: https://kubernetes.default.svc
  project: default
  source:
    path: .
    repoURL: https://example.com/shop.git
    targetRevision: stage/$stage
status:
  health:
    status: Healthy
  operationState:
    finishedAt: "2026-03-01T11:00:00Z"
    phase: Succeeded
  reconciledAt: "2026-03-01T11:59:00Z"
  resources:
$resources
  sync:
    revision: $revision
    status: Synced
