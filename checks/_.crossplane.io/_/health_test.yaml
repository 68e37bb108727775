tests:
  - inputPath: testdata/kind-without-conditions.yaml
    healthStatus: {status: Healthy, message: Composition has no readiness to wait for}
  - inputPath: testdata/pipeline-that-cannot-run.yaml
    healthStatus: {status: Degraded, message: ValidPipeline is False (MissingCapabilities)}
  - inputPath: testdata/definition-that-was-just-created.yaml
    healthStatus: {status: Progressing, message: Waiting for CompositeResourceDefinition to be reconciled}
  - inputPath: testdata/established-definition.yaml
    healthStatus: {status: Healthy, message: Established is True (WatchingCompositeResource)}
  - inputPath: testdata/definition-that-is-switched-off.yaml
    healthStatus: {status: Healthy, message: ManagedResourceDefinition is inactive}
  - inputPath: testdata/definition-that-is-being-switched-on.yaml
    healthStatus: {status: Progressing, message: Established is Unknown}
  - inputPath: testdata/healthy-revision.yaml
    healthStatus: {status: Healthy, message: RuntimeHealthy is True}
  - inputPath: testdata/revision-whose-runtime-is-starting.yaml
    healthStatus: {status: Progressing, message: RuntimeHealthy is Unknown}
  - inputPath: testdata/revision-whose-runtime-is-down.yaml
    healthStatus: {status: Degraded, message: RuntimeHealthy is False (UnhealthyPackageRevision)}
  - inputPath: testdata/failed-operation.yaml
    healthStatus: {status: Degraded, message: Succeeded is False (PipelineError)}
