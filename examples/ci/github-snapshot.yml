# .github/workflows/snapshot.yml: the only job that can reach a cluster.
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
      - uses: YOUR-ORG/driftcheck@v0.1.0
        with:
          job: snapshot
          environments: staging prod
          kubeconfig: ${{ secrets.READER_KUBECONFIG }}
