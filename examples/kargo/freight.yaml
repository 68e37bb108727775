# kubectl get freight.kargo.akuity.io -n shop -o yaml, shortened
apiVersion: kargo.akuity.io/v1alpha1
kind: Freight
metadata:
  name: 3b1f6c0e
  namespace: shop
  creationTimestamp: "2026-02-27T08:00:00Z"
alias: calm-otter
origin: {kind: Warehouse, name: main}
images:
  - {repoURL: registry.example.com/web, tag: 1.4.0}
status:
  verifiedIn:
    test: {longestSoak: 3h0m0s}
    staging: {longestSoak: 26h0m0s}
    production: {}
  currentlyIn:
    production: {since: "2026-02-28T14:00:00Z"}
---
apiVersion: kargo.akuity.io/v1alpha1
kind: Freight
metadata:
  name: 8a94d2f7
  namespace: shop
  creationTimestamp: "2026-03-01T09:30:00Z"
alias: bold-heron
origin: {kind: Warehouse, name: main}
images:
  - {repoURL: registry.example.com/web, tag: 1.5.0}
status:
  verifiedIn:
    test: {longestSoak: 2h10m0s}
  currentlyIn:
    staging: {since: "2026-03-01T11:58:00Z"}
---
apiVersion: kargo.akuity.io/v1alpha1
kind: Freight
metadata:
  name: d07e5a31
  namespace: shop
  creationTimestamp: "2026-03-01T11:45:00Z"
alias: keen-lynx
origin: {kind: Warehouse, name: main}
images:
  - {repoURL: registry.example.com/web, tag: 1.5.1}
status:
  verifiedIn:
    test: {}
  currentlyIn:
    test: {since: "2026-03-01T11:50:00Z"}
