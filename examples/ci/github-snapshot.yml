# .github/workflows/snapshot.yml: the only job that can reach the cluster.
name: Snapshot
on:
  schedule:
    - cron: "0 3 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  snapshot:
    runs-on: ubuntu-latest
    # An environment that only the default branch may use keeps the kubeconfig from pull requests.
    environment: cluster-reader
    steps:
      - uses: actions/checkout@v4
      - id: install
        run: cargo install --locked --git "$DRIFTCHECK_GIT" driftcheck
        env:
          DRIFTCHECK_GIT: ${{ vars.DRIFTCHECK_GIT }}
      - name: Take the snapshot
        run: |
          printf '%s' "$READER_KUBECONFIG" > "$RUNNER_TEMP/kubeconfig"
          driftcheck snapshot --print-script > "$RUNNER_TEMP/snapshot.sh"
          KUBECONFIG="$RUNNER_TEMP/kubeconfig" sh "$RUNNER_TEMP/snapshot.sh" --out snapshot.yaml.gz
        env:
          READER_KUBECONFIG: ${{ secrets.READER_KUBECONFIG }}
      - uses: actions/cache/save@v4
        with:
          path: snapshot.yaml.gz
          key: snapshot-${{ github.run_id }}
