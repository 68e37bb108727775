#!/usr/bin/env bash
# Makes git.json and live.json, an object a line: .ci/with-apiserver testdata/shop/record.sh
set -euo pipefail
cd "$(dirname "$0")"

yq -o json -I 0 manifests.yaml >git.json

# The tracking id of the Application "shop".
annotated() {
  jq '.metadata.annotations["argocd.argoproj.io/tracking-id"] =
    "shop:\(.apiVersion | sub("/?[^/]*$"; ""))/\(.kind):shop/\(.metadata.name)"'
}
apply() { kubectl apply -n shop -f - "$@"; }

while read -r manifest; do
  case $(jq -r .metadata.name <<<"$manifest") in
    widgets.example.com) apply && kubectl wait --for condition=Established crd/widgets.example.com ;;
    untracked) apply ;;
    labelled) jq '.metadata.labels["app.kubernetes.io/instance"] = "shop"' | apply --field-manager argocd-controller ;;
    server-side) annotated | apply --server-side --field-manager argocd-controller ;;
    by-kubectl) annotated | apply ;;
    *) annotated | apply --field-manager argocd-controller ;;
  esac <<<"$manifest"
done <git.json

kubectl patch -n shop deployment scaled --subresource scale --field-manager kube-controller-manager \
  --type merge --patch '{"spec": {"replicas": 5}}'
kubectl set image -n shop deployment/hotfixed web=web:hotfix
kubectl patch clusterrole aggregated --field-manager clusterrole-aggregation-controller \
  --type merge --patch '{"rules": [{"apiGroups": [""], "resources": ["pods"], "verbs": ["list"]}]}'
kubectl patch validatingwebhookconfiguration guard --field-manager cert-manager-cainjector \
  --patch '{"webhooks": [{"name": "guard.example.com", "clientConfig": {"caBundle": "Y2VydGlmaWNhdGU="}}]}'

kubectl get -n shop -f git.json -o json --show-managed-fields | jq -c '.items[]' >live.json
