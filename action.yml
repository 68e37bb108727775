name: driftcheck
description: Checks a pull request against snapshots of its clusters and keeps one comment on it, or takes those snapshots.
inputs:
  job:
    description: check, or snapshot
    default: check
  url:
    description: A release archive of driftcheck. Without it, the source of this action is built once and cached
    default: ""
  sha256:
    description: The checksum of that archive
    default: ""
  fail-on:
    description: What fails the check
    default: rejected,unknown
  max-age:
    description: The oldest snapshot that the check accepts
    default: 2d
  token:
    description: A token that may write comments
    default: ${{ github.token }}
  comment-id:
    description: Tells the comments and artifacts of two checks on one pull request apart
    default: check
  kubeconfig:
    description: For snapshot, the text of the reader's kubeconfig
    default: ""
  environments:
    description: For snapshot, the names of the environments, with spaces between them
    default: ""
runs:
  using: composite
  steps:
    - id: binary
      shell: bash
      run: |
        key=$(sh "$GITHUB_ACTION_PATH/ci/install.sh" --key)
        echo "key=$key" >> "$GITHUB_OUTPUT"
      env:
        DRIFTCHECK_URL: ${{ inputs.url }}
        DRIFTCHECK_SHA256: ${{ inputs.sha256 }}
    - id: cached
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/driftcheck/tool
        key: driftcheck-tool-${{ runner.os }}-${{ runner.arch }}-${{ steps.binary.outputs.key }}
    - id: install
      shell: bash
      run: |
        sh "$GITHUB_ACTION_PATH/ci/install.sh" "$RUNNER_TEMP/driftcheck/tool"
        echo "$RUNNER_TEMP/driftcheck/tool/bin" >> "$GITHUB_PATH"
      env:
        DRIFTCHECK_URL: ${{ inputs.url }}
        DRIFTCHECK_SHA256: ${{ inputs.sha256 }}
    # Saved at once: a gate that fails must not cost the next run a build.
    - if: steps.cached.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/driftcheck/tool
        key: ${{ steps.cached.outputs.cache-primary-key }}

    - id: snapshot
      if: inputs.job == 'snapshot'
      shell: bash
      run: |
        export KUBECONFIG=$RUNNER_TEMP/driftcheck-kubeconfig
        trap 'rm -f "$KUBECONFIG"' EXIT
        (umask 077 && printf '%s' "$READER_KUBECONFIG" > "$KUBECONFIG")
        read -ra environments <<< "$ENVIRONMENTS"
        sh "$GITHUB_ACTION_PATH/ci/snapshot.sh" "${environments[@]}"
      env:
        READER_KUBECONFIG: ${{ inputs.kubeconfig }}
        ENVIRONMENTS: ${{ inputs.environments }}
    - if: inputs.job == 'snapshot'
      uses: actions/cache/save@v4
      with:
        path: snapshots
        key: driftcheck-snapshots-${{ github.run_id }}-${{ github.run_attempt }}

    - if: inputs.job != 'snapshot'
      uses: actions/cache/restore@v4
      with:
        path: snapshots
        key: driftcheck-snapshots-newest
        restore-keys: driftcheck-snapshots-
        fail-on-cache-miss: true
    - if: inputs.job != 'snapshot'
      uses: actions/cache@v4
      with:
        path: |
          ${{ runner.temp }}/driftcheck/charts
          .git/modules
        key: driftcheck-downloads-${{ github.sha }}
        restore-keys: driftcheck-downloads-
    - id: fetch
      if: inputs.job != 'snapshot'
      shell: bash
      run: sh "$GITHUB_ACTION_PATH/ci/fetch.sh" "$RUNNER_TEMP/driftcheck/charts"
    - id: check
      if: inputs.job != 'snapshot'
      shell: bash
      run: sh "$GITHUB_ACTION_PATH/ci/check.sh" "$RUNNER_TEMP/driftcheck/reports" "$RUNNER_TEMP/driftcheck/charts" -o github
      env:
        DRIFTCHECK_FAIL_ON: ${{ inputs.fail-on }}
        DRIFTCHECK_MAX_AGE: ${{ inputs.max-age }}
    - id: report
      if: ${{ !cancelled() && inputs.job != 'snapshot' }}
      # A full artifact store must not fail the check.
      continue-on-error: true
      uses: actions/upload-artifact@v4
      with:
        name: driftcheck-${{ inputs.comment-id }}
        path: ${{ runner.temp }}/driftcheck/reports/report.html
        if-no-files-found: ignore
        overwrite: true
    - id: comment
      if: ${{ !cancelled() && inputs.job != 'snapshot' }}
      shell: bash
      run: sh "$GITHUB_ACTION_PATH/ci/comment.sh" "$RUNNER_TEMP/driftcheck/reports/comment.md"
      env:
        # The token of a fork's pull request cannot write.
        DRIFTCHECK_TOKEN: ${{ github.event.pull_request.head.repo.full_name == github.repository && inputs.token || '' }}
        DRIFTCHECK_PULL_REQUEST: ${{ github.event.pull_request.number }}
        DRIFTCHECK_COMMENT_ID: ${{ inputs.comment-id }}
        DRIFTCHECK_REPORT_URL: ${{ steps.report.outputs.artifact-url }}
