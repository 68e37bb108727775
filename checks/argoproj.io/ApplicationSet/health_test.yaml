tests:
  - inputPath: testdata/just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for ApplicationSet to be reconciled}
  - inputPath: testdata/up-to-date.yaml
    healthStatus: {status: Healthy, message: ResourcesUpToDate is True (ApplicationSetUpToDate)}
  - inputPath: testdata/in-progressive-sync.yaml
    healthStatus: {status: Progressing, message: rolling out step 2}
  - inputPath: testdata/error.yaml
    healthStatus: {status: Degraded, message: "no key \"region\""}
  - inputPath: testdata/generator-failed.yaml
    healthStatus: {status: Progressing, message: Waiting for ApplicationSet to be reconciled}
  - inputPath: testdata/application-was-not-written.yaml
    healthStatus: {status: Degraded, message: ResourcesUpToDate is False (UpdateApplicationError)}
