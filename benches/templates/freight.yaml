apiVersion: kargo.akuity.io/v1alpha1
kind: Freight
metadata:
  name: for-$stage
  namespace: $project
origin:
  kind: Warehouse
  name: main
status:
  currentlyIn:
    $stage:
      since: "2026-03-01T11:00:00Z"
  verifiedIn:
    $stage:
      longestSoak: 1h0m0s
