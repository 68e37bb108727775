# OutOfSync, but at the revision that Kargo promoted.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop-test
  namespace: argocd
  annotations:
    kargo.akuity.io/authorized-stage: shop:test
spec:
  project: default
  destination: {server: https://kubernetes.default.svc, namespace: shop-test}
  source: {repoURL: https://example.com/shop.git, targetRevision: stage/test, path: .}
status:
  health: {status: Healthy}
  sync: {status: OutOfSync, revision: c52e7f19a3d84b60b7f2e9c1d5a04836f7b1e2c4}
  operationState: {phase: Succeeded, finishedAt: "2026-03-01T11:50:00Z"}
  reconciledAt: "2026-03-01T11:59:00Z"
---
# Its sync finished two minutes ago.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop-staging
  namespace: argocd
  annotations:
    kargo.akuity.io/authorized-stage: shop:staging
spec:
  project: default
  destination: {server: https://kubernetes.default.svc, namespace: shop-staging}
  source: {repoURL: https://example.com/shop.git, targetRevision: stage/staging, path: .}
status:
  health: {status: Healthy}
  sync: {status: Synced, revision: 7d41b8a0c95e4f2b86a3d1e07c9f5b24a6e8d013}
  operationState: {phase: Succeeded, finishedAt: "2026-03-01T11:58:00Z"}
  reconciledAt: "2026-03-01T11:58:01Z"
---
# Synced and Healthy, at a commit that was pushed to its branch outside Kargo.
apiVersion: argoproj.io/v1alpha1
kind: Application
metadata:
  name: shop-production
  namespace: argocd
  annotations:
    kargo.akuity.io/authorized-stage: shop:production
spec:
  project: default
  destination: {server: https://kubernetes.default.svc, namespace: shop-production}
  source: {repoURL: https://example.com/shop.git, targetRevision: stage/production, path: .}
status:
  health: {status: Healthy}
  sync: {status: Synced, revision: e98a3b5c0d174f6e92b8a7c3d1f05e64b2a9c7d8}
  operationState: {phase: Succeeded, finishedAt: "2026-03-01T09:15:00Z"}
  reconciledAt: "2026-03-01T11:57:00Z"
