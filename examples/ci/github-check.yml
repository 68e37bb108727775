# .github/workflows/driftcheck.yml: checks each pull request against the newest snapshot.
name: driftcheck
on: pull_request
permissions:
  contents: read
  pull-requests: write
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/cache/restore@v4
        with:
          path: snapshot.yaml.gz
          key: snapshot-newest
          restore-keys: snapshot-
          fail-on-cache-miss: true
      - id: install
        run: cargo install --locked --git "$DRIFTCHECK_GIT" driftcheck
        env:
          DRIFTCHECK_GIT: ${{ vars.DRIFTCHECK_GIT }}
      # The gate is named here, where the pull request's driftcheck.toml cannot loosen it.
      - name: Check
        run: >-
          driftcheck diff --base "origin/$GITHUB_BASE_REF" --max-age 2d --fail-on rejected,unknown
          -o github --report "markdown=$RUNNER_TEMP/comment.md"
      - name: Summarize
        if: ${{ !cancelled() }}
        run: cat "$RUNNER_TEMP/comment.md" >> "$GITHUB_STEP_SUMMARY"
      - id: comment
        if: ${{ !cancelled() && !github.event.pull_request.head.repo.fork }}
        run: gh pr comment "$NUMBER" --edit-last --create-if-none --body-file "$RUNNER_TEMP/comment.md"
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
