#!/usr/bin/env bash
# Makes fresh.yaml and live.yaml:
#   .ci/with-apiserver --controllers deployment,replicaset,serviceaccount,root-ca-cert-publisher,endpoint \
#     examples/hand-edits/record.sh
set -euo pipefail
cd "$(dirname "$0")"

dump() {
  sleep 3
  kubectl get namespace/shop -o yaml --show-managed-fields
  echo ---
  kubectl get all,configmaps,secrets,serviceaccounts,endpoints -n shop -o yaml --show-managed-fields
}

kubectl create namespace shop --dry-run=client -o yaml | kubectl apply -f -
kubectl apply -n shop -f manifests
helm install cache cache -n shop
dump >fresh.yaml

kubectl set image -n shop deployment/web web=web:1.4-hotfix
kubectl set env -n shop deployment/web DEBUG=1
kubectl patch -n shop configmap/settings --type merge --patch '{"data": {"pool-size": "50"}}'
kubectl patch -n shop configmap/cache --type merge --patch '{"data": {"max-memory": "2gb"}}'
kubectl create -n shop secret generic debug-token --from-literal token=not-a-real-token
dump >live.yaml
