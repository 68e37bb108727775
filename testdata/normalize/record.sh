#!/usr/bin/env bash
# Records what a real server makes of the manifests in this folder. Run it as:
#   .ci/with-apiserver --controllers deployment,persistentvolume-binder testdata/normalize/record.sh
set -euo pipefail
cd "$(dirname "$0")"

kubectl create -f crd.yaml
kubectl wait -f crd.yaml --for=condition=Established

kubectl apply -f applied.yaml
kubectl wait -n short pvc/data --for=jsonpath='{.status.phase}'=Bound
kubectl rollout restart -n short deployment/web
kubectl wait -n short deployment/web --for=jsonpath='{.metadata.annotations.deployment\.kubernetes\.io/revision}'
kubectl get -f applied.yaml -o json --show-managed-fields | yq -o json -I 0 '.items[]' >dump.json

kubectl create -f manifests.yaml --validate=false -o json | yq -p json -o json -I 0 >stored.json
kubectl get -f crd.yaml -o json | yq -o json -I 0 >>stored.json
kubectl get -n default horizontalpodautoscalers.v1.autoscaling/web horizontalpodautoscalers.v2.autoscaling/db -o json |
  yq -o json -I 0 '.items[]' >converted.json
