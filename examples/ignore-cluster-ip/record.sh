#!/usr/bin/env bash
# Makes live.yaml with a real API server: .ci/with-apiserver examples/ignore-cluster-ip/record.sh
set -euo pipefail
cd "$(dirname "$0")"

kubectl create namespace shop
yq 'del(.spec.clusterIP) | .metadata.annotations["argocd.argoproj.io/tracking-id"] = "web:/Service:shop/web"' \
  manifests/service.yaml | kubectl apply -n shop --field-manager argocd-controller -f -
kubectl get services -n shop -o yaml --show-managed-fields >live.yaml
