#!/bin/sh
# Keeps one comment on the pull request or merge request, and puts FILE in it. It needs curl and jq.
#
#   comment.sh FILE
#
# The comment is known by a marker and by its author, so no other bot's is replaced, nor one that copies the marker.
# DRIFTCHECK_TOKEN may write comments. DRIFTCHECK_COMMENT_ID tells two checks on one request apart.
# DRIFTCHECK_REPORT_URL is where the HTML report is kept, for a link at the end.
set -eu
marker="<!-- driftcheck: ${DRIFTCHECK_COMMENT_ID:-check} -->"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# A job that fails before the check must replace an older, green comment too.
if [ -s "$1" ]; then
  cat "$1"
  if [ -n "${DRIFTCHECK_REPORT_URL:-}" ]; then
    printf '\n[Full report](%s)\n' "$DRIFTCHECK_REPORT_URL"
  fi
else
  echo '### ❌ Fix the error: the check did not run'
  printf '\nThe log of the job says why.\n'
fi >"$work/report"

if [ -n "${GITHUB_STEP_SUMMARY:-}" ]; then
  cat "$work/report" >>"$GITHUB_STEP_SUMMARY"
fi
if [ -z "${DRIFTCHECK_TOKEN:-}" ]; then
  echo "There is no token that may comment, as in a fork. The report is in the job's summary or artifacts." >&2
  exit
fi

# The token stays out of the list of processes.
printf 'Authorization: Bearer %s\n' "$DRIFTCHECK_TOKEN" >"$work/header"
request() {
  curl --fail --silent --show-error --header "@$work/header" --header 'Content-Type: application/json' "$@"
}

if [ -n "${CI_MERGE_REQUEST_IID:-}" ]; then
  list="$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/merge_requests/$CI_MERGE_REQUEST_IID/notes"
  one=$list update=PUT
  request "$CI_API_V4_URL/user" >"$work/user"
  author=$(jq -r .username "$work/user")
else
  list="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues/$DRIFTCHECK_PULL_REQUEST/comments"
  one="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/issues/comments" update=PATCH
  # The token of a workflow or an app is no user's.
  author=$(request "$GITHUB_API_URL/user" 2>/dev/null | jq -r .login)
  author=${author:-${DRIFTCHECK_AUTHOR:-github-actions[bot]}}
fi

id='' page=1
while [ -z "$id" ]; do
  request "$list?per_page=100&page=$page" >"$work/page"
  id=$(jq -r --arg marker "$marker" --arg author "$author" \
    'map(select((.user.login // .author.username) == $author and (.body // "" | startswith($marker))))[0].id // empty' "$work/page")
  [ "$(jq length "$work/page")" -eq 100 ] || break
  page=$((page + 1))
done

jq --raw-input --slurp --arg marker "$marker" '{body: ($marker + "\n" + .)}' "$work/report" >"$work/body"
if [ -n "$id" ]; then
  request --request "$update" --data-binary "@$work/body" "$one/$id" >/dev/null
else
  request --data-binary "@$work/body" "$list" >/dev/null
fi
