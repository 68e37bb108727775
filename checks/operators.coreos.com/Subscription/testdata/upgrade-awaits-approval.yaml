apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
spec: {installPlanApproval: Manual}
status:
  installedCSV: cache.v1
  conditions:
    - {type: InstallPlanPending, status: "True", reason: RequiresApproval}
