#!/bin/sh
# Runs the check, and writes comment.md, report.html and junit.xml in FOLDER. It exits as driftcheck does.
#
#   check.sh FOLDER CHART_CACHE [FLAG...]
set -eu
folder=$1 charts=$2
shift 2
mkdir -p "$folder" "$charts"
rm -f "$folder/comment.md" "$folder/report.html" "$folder/junit.xml"
base=$(sh "$(dirname "$0")/base.sh")

exec driftcheck diff --base "$base" --chart-cache "$charts" \
  --fail-on "${DRIFTCHECK_FAIL_ON:-rejected,unknown}" --max-age "${DRIFTCHECK_MAX_AGE:-2d}" \
  --report "markdown=$folder/comment.md" --report "html=$folder/report.html" --report "junit=$folder/junit.xml" "$@"
