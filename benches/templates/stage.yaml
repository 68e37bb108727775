apiVersion: kargo.akuity.io/v1alpha1
kind: Stage
metadata:
  name: $name
  namespace: $project
spec:
  promotionTemplate:
    spec:
      steps:
      - uses: argocd-update
  requestedFreight:
  - origin:
      kind: Warehouse
      name: main
    sources:
      $source
  verification:
    analysisTemplates:
    - name: smoke-test
status:
  freightHistory:
  - items:
      Warehouse/main:
        name: for-$name
    verificationHistory:
    - phase: Successful
  health:
    status: Healthy
  lastPromotion:
    name: $name.latest
    status:
      healthChecks:
      - config:
          apps:
$applications
        uses: argocd-update
      phase: Succeeded
