#!/bin/sh
# Writes snapshots/ENVIRONMENT.yaml.gz for each environment of driftcheck.toml that is named, from the context of that
# name in KUBECONFIG. With none, it writes snapshots/live.yaml.gz from the current context.
#
#   snapshot.sh [ENVIRONMENT...]
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p snapshots

if [ $# -eq 0 ]; then
  driftcheck snapshot --print-script >"$work/take.sh"
  sh "$work/take.sh" --out snapshots/live.yaml.gz
fi
for environment; do
  kubectl config view --raw --flatten --minify --context "$environment" >"$work/kubeconfig"
  driftcheck snapshot --print-script --env "$environment" >"$work/take.sh"
  KUBECONFIG=$work/kubeconfig sh "$work/take.sh" --out "snapshots/$environment.yaml.gz"
done
