#!/bin/sh
# Fetches the submodules, charts and branches that the check needs. It is the only step that downloads what a
# repository names, so give it no secrets. What it cannot fetch is Unknown in the check.
#
#   fetch.sh CHART_CACHE [FLAG...]
set -eu
charts=$1
shift
mkdir -p "$charts"
base=$(sh "$(dirname "$0")/base.sh")

if [ -f .gitmodules ]; then
  git submodule update --init --recursive || echo "some submodules could not be fetched" >&2
fi

# A chart that was fetched may define Applications that need more.
before=
for _ in 1 2 3 4 5; do
  script=$(driftcheck diff --base "$base" --chart-cache "$charts" --print-missing "$@") || break
  commands=$(printf '%s\n' "$script" | grep -v -e '^#' -e '^set -eu$' || true)
  if [ -z "$commands" ] || [ "$commands" = "$before" ]; then
    break
  fi
  before=$commands
  printf '%s\n' "$commands" | sh -x || echo "not everything could be fetched" >&2
done
