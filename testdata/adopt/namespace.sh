#!/usr/bin/env bash
# Beside a new server: `fill` makes a namespace as people do, and `restore` applies the folder out. Both then dump it.
set -euo pipefail

k() { kubectl --namespace shop "$@"; }

if [[ $1 == fill ]]; then
  kubectl create namespace shop
  until k get serviceaccount default &>/dev/null; do sleep 0.2; done
  k apply -f manifests
  k apply --server-side -f more.yaml
  helm install cache cache --namespace shop
  k create deployment scaled --image web:1 --replicas 2
  k autoscale deployment scaled --min 2 --max 5
  k expose deployment scaled --port 80 --type NodePort
  k create job once --image tool:1
  k create secret generic token --from-literal key=not-a-real-token
  k patch serviceaccount default --patch '{"imagePullSecrets": [{"name": "registry"}]}'
  k run debug --image tool:1
else
  # kubectl races the cluster to create the ServiceAccount default, and patches it the second time.
  kubectl apply --kustomize out || kubectl apply --kustomize out
fi

# Until every workload has its Pods.
until k get pods -o name | tr '\n' ' ' | grep -q 'db-0 .*debug .*once-.*scaled-.*web-'; do
  ((SECONDS < 120)) || exit 1
  sleep 0.5
done
sleep 2
k get all,cm,secrets,sa,pvc,endpoints,endpointslices,controllerrevisions,roles,events -o json --show-managed-fields >"$1.json"
