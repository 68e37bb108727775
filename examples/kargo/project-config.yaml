# kubectl get projectconfigs.kargo.akuity.io -n shop -o yaml, shortened
apiVersion: kargo.akuity.io/v1alpha1
kind: ProjectConfig
metadata:
  name: shop
  namespace: shop
spec:
  promotionPolicies:
    - stageSelector: {name: "regex:^(test|staging)$"}
      autoPromotionEnabled: true
