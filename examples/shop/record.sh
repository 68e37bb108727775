#!/usr/bin/env bash
# Makes live.yaml with a real API server: .ci/with-apiserver examples/shop/record.sh
set -euo pipefail
cd "$(dirname "$0")"

# The cluster runs the release before the one in manifests/.
kubectl create namespace shop
for file in web proxy database; do
  sed 's/web:1.5/web:1.4/; s/timeout 60s/timeout 30s/' "manifests/$file.yaml" | kubectl apply -f -
done

# Since then, someone has been busy by hand.
kubectl scale deployment web -n shop --replicas 5
kubectl set env deployment web -n shop DEBUG=1

kubectl get deployments,services,serviceaccounts,configmaps,secrets -n shop -o yaml --show-managed-fields >live.yaml
