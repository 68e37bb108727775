# A template for GitLab CI; examples/ci/gitlab-ci.yml includes it. The image needs git, curl and jq, what the repository
# renders with, kubectl for the snapshot, and cargo unless DRIFTCHECK_URL names a release.
.driftcheck:
  cache:
    - key: driftcheck-tool-$DRIFTCHECK_REF
      paths: [.driftcheck/tool]
      when: always
    - key: driftcheck-downloads
      paths: [.driftcheck/charts, .git/modules]
      when: always
  before_script:
    - printf '/.driftcheck/\n/snapshots/\n' >> .git/info/exclude
    - rm -rf .driftcheck/source
    - git clone --quiet --depth 1 --branch "$DRIFTCHECK_REF" "$DRIFTCHECK_GIT" .driftcheck/source
    - sh .driftcheck/source/ci/install.sh .driftcheck/tool
    - export PATH="$PWD/.driftcheck/tool/bin:$PATH"

# The only job that can reach a cluster: KUBECONFIG is a protected variable of the type File.
# Its snapshots are an artifact of the default branch. A cache that merge requests can read, they can also overwrite.
driftcheck-snapshot:
  extends: .driftcheck
  rules:
    # On a schedule, and on each push: the artifact is looked for in the newest pipeline that succeeded.
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  script:
    - sh .driftcheck/source/ci/snapshot.sh $DRIFTCHECK_ENVIRONMENTS
    - tar -cf snapshots.tar snapshots
  artifacts:
    paths: [snapshots.tar]
    expire_in: 1 week

driftcheck:
  extends: .driftcheck
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  script:
    - >-
      curl --fail --silent --show-error --location --output .driftcheck/snapshots.tar
      "$CI_API_V4_URL/projects/$CI_MERGE_REQUEST_PROJECT_ID/jobs/artifacts/$CI_DEFAULT_BRANCH/raw/snapshots.tar?job=driftcheck-snapshot&job_token=$CI_JOB_TOKEN"
    - rm -rf snapshots && tar -xf .driftcheck/snapshots.tar snapshots
    - env -u DRIFTCHECK_TOKEN sh .driftcheck/source/ci/fetch.sh .driftcheck/charts
    - sh .driftcheck/source/ci/check.sh .driftcheck/reports .driftcheck/charts
  # It runs after a failure too.
  after_script:
    - export DRIFTCHECK_REPORT_URL="$CI_JOB_URL/artifacts/file/.driftcheck/reports/report.html"
    - sh .driftcheck/source/ci/comment.sh .driftcheck/reports/comment.md
  artifacts:
    when: always
    expose_as: driftcheck
    paths: [.driftcheck/reports/report.html, .driftcheck/reports/comment.md]
    reports: {junit: .driftcheck/reports/junit.xml}
