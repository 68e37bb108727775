apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
status:
  conditions:
    - {type: CatalogSourcesUnhealthy, status: "True", reason: UnhealthyCatalogSourceFound}
