#!/usr/bin/env bash
# Makes the snapshots and report.json: record.sh BINARY, with a build of commit a35168f.
# They stand for files that users have stored, so never make them again with a later build.
set -euo pipefail
binary=$(realpath "$1")
cd "$(dirname "$0")"

# manifests/ is a copy of that commit's examples/shop/manifests, and this is its dump.
dump() { git show a35168f:examples/shop/live.yaml; }
snapshot() { dump | "$binary" snapshot - --no-config --now 2026-12-26T00:00:00Z "$@"; }

snapshot --out drop.yaml --kinds deploy,svc,sa,cm,secrets --namespaces shop
DRIFTCHECK_SNAPSHOT_KEY=a-key-that-is-only-for-tests \
  snapshot --out hmac.json.gz -o json --secrets hmac --redact ConfigMap/proxy:/data

# Exit 1 is the verdict OutOfSync.
"$binary" status --no-config --git manifests --live drop.yaml --with-objects --fail-on change,drift -o json \
  >report.json || (($? == 1))
