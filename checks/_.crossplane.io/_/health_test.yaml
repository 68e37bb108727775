tests:
  - inputPath: testdata/kind-without-conditions.yaml
    healthStatus: {status: Healthy, message: "Composition reports no conditions, which Argo CD takes for Healthy"}
  - inputPath: testdata/pipeline-that-cannot-run.yaml
    healthStatus: {status: Progressing, message: ValidPipeline is False (MissingCapabilities)}
  - inputPath: testdata/definition-that-was-just-created.yaml
    healthStatus:
      status: Healthy
      message: "CompositeResourceDefinition reports no conditions, which Argo CD takes for Healthy"
  - inputPath: testdata/established-definition.yaml
    healthStatus: {status: Healthy, message: Established is True (WatchingCompositeResource)}
  - inputPath: testdata/definition-that-is-switched-off.yaml
    healthStatus: {status: Progressing, message: Established is False}
  - inputPath: testdata/definition-that-is-being-switched-on.yaml
    healthStatus: {status: Progressing, message: Waiting for ManagedResourceDefinition to be reconciled}
  - inputPath: testdata/healthy-revision.yaml
    healthStatus: {status: Healthy, message: RevisionHealthy is True}
  - inputPath: testdata/revision-whose-runtime-is-starting.yaml
    healthStatus: {status: Healthy, message: RevisionHealthy is True}
  - inputPath: testdata/revision-whose-runtime-is-down.yaml
    healthStatus: {status: Healthy, message: RevisionHealthy is True}
  - inputPath: testdata/failed-operation.yaml
    healthStatus: {status: Progressing, message: Succeeded is False (PipelineError)}
