# .gitlab-ci.yml. DRIFTCHECK_IMAGE is an image of yours with driftcheck, git and kubectl.
default:
  image: $DRIFTCHECK_IMAGE

# The only job that can reach the cluster: KUBECONFIG is a protected variable of the type File.
snapshot:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - driftcheck snapshot --print-script > take-snapshot.sh
    - sh take-snapshot.sh --out snapshot.yaml.gz
  cache: {key: snapshot, paths: [snapshot.yaml.gz], policy: push, unprotect: true}

check:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  variables:
    GIT_DEPTH: "0"
  cache: {key: snapshot, paths: [snapshot.yaml.gz], policy: pull, unprotect: true}
  script:
    - >-
      driftcheck diff --base "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --max-age 2d --fail-on rejected,unknown
      --report junit=driftcheck.xml --report markdown=driftcheck.md
  artifacts:
    when: always
    expose_as: driftcheck
    paths: [driftcheck.md]
    reports: {junit: driftcheck.xml}
