return require("driftcheck.crossplane").judge(
  { "Ready", "Healthy", "RevisionHealthy", "Established", "Offered", "ValidPipeline" },
  {
    ClusterProviderConfig = true,
    Composition = true,
    CompositionRevision = true,
    ControllerConfig = true,
    DeploymentRuntimeConfig = true,
    ProviderConfig = true,
    ProviderConfigUsage = true,
  }
)
