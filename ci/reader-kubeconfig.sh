#!/bin/sh
# Gives the cluster of the current context an account that can only list, and adds it to FILE as the context NAME.
# An administrator runs it once for each cluster, and stores FILE as a secret of the snapshot job.
#
#   reader-kubeconfig.sh NAME FILE
#
# The token lasts until its Secret, default/driftcheck-token, is deleted.
set -eu
name=$1 file=$2
umask 077
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

kubectl apply --filename "$(dirname "$0")/reader-role.yaml" >&2
kubectl wait --namespace default secret/driftcheck-token --for 'jsonpath={.data.token}' --timeout 60s >&2
token=$(kubectl get --namespace default secret/driftcheck-token --output 'go-template={{.data.token | base64decode}}')

# The cluster's address and certificate are the administrator's. Nothing else is.
kubectl config view --raw --flatten --minify --output json | TOKEN=$token jq --arg name "$name" '{
  apiVersion, kind, "current-context": $name,
  clusters: [{$name, cluster: .clusters[0].cluster}],
  users: [{$name, user: {token: env.TOKEN}}],
  contexts: [{$name, context: {cluster: $name, user: $name}}]
}' >"$work/new"
KUBECONFIG=$work/new:$file kubectl config view --raw --flatten >"$work/all"
cat "$work/all" >"$file"
