apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
status:
  state: UpgradeFailed
  installedCSV: cache.v1
  conditions:
    - {type: CatalogSourcesUnhealthy, status: "False"}
