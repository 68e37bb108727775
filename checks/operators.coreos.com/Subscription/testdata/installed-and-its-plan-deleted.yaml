apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
status:
  state: AtLatestKnown
  installedCSV: cache.v1
  conditions:
    - {type: InstallPlanMissing, status: "True", reason: ReferencedInstallPlanNotFound}
