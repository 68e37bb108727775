# kubectl get stages.kargo.akuity.io -n shop -o yaml, shortened
apiVersion: kargo.akuity.io/v1alpha1
kind: Stage
metadata:
  name: test
  namespace: shop
spec:
  requestedFreight:
    - origin: {kind: Warehouse, name: main}
      sources: {direct: true}
  promotionTemplate:
    spec:
      steps:
        - uses: argocd-update
          config:
            apps:
              - name: shop-test
  verification:
    analysisTemplates:
      - name: smoke-test
status:
  health:
    status: Healthy
  freightHistory:
    - items:
        Warehouse/main: {name: d07e5a31}
      verificationHistory:
        - phase: Successful
  lastPromotion:
    name: test.d07e5a31
    status:
      phase: Succeeded
      healthChecks:
        - uses: argocd-update
          config:
            apps:
              - name: shop-test
                namespace: argocd
                desiredRevisions: [c52e7f19a3d84b60b7f2e9c1d5a04836f7b1e2c4]
---
apiVersion: kargo.akuity.io/v1alpha1
kind: Stage
metadata:
  name: staging
  namespace: shop
spec:
  requestedFreight:
    - origin: {kind: Warehouse, name: main}
      sources: {stages: [test], requiredSoakTime: 30m}
  promotionTemplate:
    spec:
      steps:
        - uses: argocd-update
          config:
            apps:
              - name: shop-staging
  verification:
    analysisTemplates:
      - name: smoke-test
status:
  health:
    status: Unknown
  freightHistory:
    - items:
        Warehouse/main: {name: 8a94d2f7}
  lastPromotion:
    name: staging.8a94d2f7
    status:
      phase: Succeeded
      healthChecks:
        - uses: argocd-update
          config:
            apps:
              - name: shop-staging
                namespace: argocd
                desiredRevisions: [7d41b8a0c95e4f2b86a3d1e07c9f5b24a6e8d013]
---
apiVersion: kargo.akuity.io/v1alpha1
kind: Stage
metadata:
  name: production
  namespace: shop
spec:
  requestedFreight:
    - origin: {kind: Warehouse, name: main}
      sources: {stages: [staging]}
  promotionTemplate:
    spec:
      steps:
        - uses: argocd-update
          config:
            apps:
              - name: shop-production
  verification:
    analysisTemplates:
      - name: smoke-test
status:
  health:
    status: Unhealthy
  freightHistory:
    - items:
        Warehouse/main: {name: 3b1f6c0e}
      verificationHistory:
        - phase: Successful
  lastPromotion:
    name: production.3b1f6c0e
    status:
      phase: Succeeded
      healthChecks:
        - uses: argocd-update
          config:
            apps:
              - name: shop-production
                namespace: argocd
                desiredRevisions: [1f0c9e2d7b6a45c38e91d04f5a7b2c6d8e3f1a90]
