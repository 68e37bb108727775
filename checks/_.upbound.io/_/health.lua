return require("driftcheck.crossplane").judge(
  { "Ready" },
  { ClusterProviderConfig = true, ProviderConfig = true, ProviderConfigUsage = true }
)
