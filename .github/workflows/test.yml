name: Test
on: [push, pull_request]
permissions:
  contents: read
concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true
jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Install Rust
        run: rustup toolchain install stable --no-self-update --profile minimal --component clippy,rustfmt
      # The runner's own conda gives the same builds of these programs as .ci/run uses.
      - name: Install the programs that the tests call
        run: |
          sudo apt-get update --quiet
          sudo apt-get install --quiet --yes --no-install-recommends diffstat gojq jq jsonnet
          "$CONDA/bin/conda" create --yes --quiet --prefix "$RUNNER_TEMP/tools" --override-channels --channel conda-forge \
            actionlint go-yq kubernetes-helm kustomize
          echo "$RUNNER_TEMP/tools/bin" >> "$GITHUB_PATH"
      # The runner has Chromium, whose sandbox needs what Ubuntu 24.04 restricts.
      - name: Allow user namespaces
        run: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cargo/registry
            target
          key: cargo-${{ runner.os }}-${{ hashFiles('Cargo.lock') }}
      # The tests that need an API server print SKIPPED here. .ci/run runs those too.
      - run: cargo test --locked
      - run: cargo fmt --check
      - run: cargo clippy --locked --all-targets -- -D warnings
