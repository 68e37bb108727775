# .github/workflows/driftcheck.yml: checks each pull request against the newest snapshots.
name: driftcheck
on: pull_request
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: driftcheck-${{ github.ref }}
  cancel-in-progress: true
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false
      # Name your copy of driftcheck here, and not in a variable: a fork's pull request gets none.
      - uses: YOUR-ORG/driftcheck@v0.1.0
        with:
          fail-on: rejected,unknown
