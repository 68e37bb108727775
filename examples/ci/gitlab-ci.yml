# .gitlab-ci.yml. Add a pipeline schedule for the default branch, so that the snapshots stay fresh.
include:
  - project: YOUR-GROUP/driftcheck
    ref: v0.1.0
    file: ci/gitlab.yml

default:
  image: YOUR-IMAGE

variables:
  DRIFTCHECK_GIT: $CI_SERVER_URL/YOUR-GROUP/driftcheck.git
  DRIFTCHECK_REF: v0.1.0
  DRIFTCHECK_ENVIRONMENTS: staging prod
  DRIFTCHECK_FAIL_ON: rejected,unknown
