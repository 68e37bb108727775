apiVersion: operators.coreos.com/v1alpha1
kind: Subscription
status: {state: UpgradeAvailable, installedCSV: cache.v1, currentCSV: cache.v2}
