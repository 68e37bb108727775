#!/usr/bin/env bash
# Makes live.yaml with a real API server, and flux on PATH: .ci/with-apiserver examples/flux/record.sh
# Flux's controllers do not run, so this applies in their name.
set -euo pipefail
cd "$(dirname "$0")"

flux install --export | yq 'select(.kind == "CustomResourceDefinition" or .kind == "Namespace")' | kubectl create -f -
kubectl wait --for=condition=Established --timeout=5m crd --all

# The cluster runs the release before the one in Git, which still had a ConfigMap.
old=$(mktemp -d)
trap 'rm -rf "$old"' EXIT
cp -r clusters infrastructure apps "$old"
sed -i 's/"1.5"/"1.4"/' "$old/clusters/prod/settings.yaml"
kubectl create configmap banner --from-literal text=sale --dry-run=client -o yaml >"$old/apps/banner.yaml"

kubectl apply --server-side --field-manager kustomize-controller \
  -f clusters/prod/flux-system/gotk-sync.yaml -f infrastructure/namespace.yaml
for unit in flux-system:clusters/prod infrastructure:infrastructure apps:apps; do
  flux build kustomization "${unit%:*}" --path "$old/${unit#*:}" |
    kubectl apply --server-side --field-manager kustomize-controller -f -
done
helm template cache charts/cache --set memory=256mb | yq '
  .metadata.annotations = {"meta.helm.sh/release-name": "cache", "meta.helm.sh/release-namespace": "shop"} |
  .metadata.labels = {"app.kubernetes.io/managed-by": "Helm",
    "helm.toolkit.fluxcd.io/name": "cache", "helm.toolkit.fluxcd.io/namespace": "shop"}' |
  kubectl apply --server-side --field-manager helm-controller -n shop -f -

# Since then, someone has been busy by hand.
kubectl set env deployment web -n shop DEBUG=1
kubectl patch configmap cache -n shop -p '{"data": {"maxmemory": "1gb"}}'

kubectl get namespaces,configmaps,deployments,gitrepositories,kustomizations,helmreleases --all-namespaces \
  -o yaml --show-managed-fields | yq 'del(.items[] | select(.metadata.namespace == "kube-system"))' >live.yaml
