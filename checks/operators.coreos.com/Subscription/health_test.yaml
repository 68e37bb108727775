tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for Subscription to be reconciled}
  - inputPath: testdata/installing.yaml
    healthStatus: {status: Progressing, message: InstallPlanPending is True (Installing)}
  - inputPath: testdata/upgrade-is-available.yaml
    healthStatus: {status: Progressing, message: Waiting for Subscription to be reconciled}
  - inputPath: testdata/installed-and-its-plan-deleted.yaml
    healthStatus: {status: Healthy, message: cache.v1 is installed}
  - inputPath: testdata/first-install-awaits-approval.yaml
    healthStatus: {status: Progressing, message: The install plan awaits approval}
  - inputPath: testdata/upgrade-awaits-approval.yaml
    healthStatus: {status: Progressing, message: The install plan awaits approval}
  - inputPath: testdata/upgrade-failed.yaml
    healthStatus: {status: Degraded, message: The upgrade has failed}
  - inputPath: testdata/plan-failed.yaml
    healthStatus: {status: Degraded, message: InstallPlanFailed is True (InstallComponentFailed)}
  - inputPath: testdata/no-such-operator.yaml
    healthStatus: {status: Degraded, message: ResolutionFailed is True (ConstraintsNotSatisfiable)}
  - inputPath: testdata/bad-bundle.yaml
    healthStatus: {status: Progressing, message: Waiting for the operator to be installed}
  - inputPath: testdata/catalog-is-down.yaml
    healthStatus: {status: Degraded, message: CatalogSourcesUnhealthy is True (UnhealthyCatalogSourceFound)}
