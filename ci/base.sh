#!/bin/sh
# Prints what a pull request or a merge request is held against.
set -eu
if [ -n "${DRIFTCHECK_BASE:-}" ]; then
  echo "$DRIFTCHECK_BASE"
elif [ -n "${GITHUB_BASE_REF:-}" ]; then
  echo "origin/$GITHUB_BASE_REF"
elif [ -n "${CI_MERGE_REQUEST_TARGET_BRANCH_SHA:-}" ]; then
  # In a merged results pipeline the checkout holds all of the target branch, and not only what the request started from.
  echo "$CI_MERGE_REQUEST_TARGET_BRANCH_SHA"
else
  echo "${CI_MERGE_REQUEST_DIFF_BASE_SHA:?this is not the pipeline of a pull request; set DRIFTCHECK_BASE}"
fi
