-- Crossplane's managed resources, packages, definitions and configuration.

local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- Kinds that no controller gives a condition.
local PLAIN_DATA = {
  ClusterProviderConfig = true,
  ClusterProviderConfigUsage = true,
  Composition = true,
  CompositionRevision = true,
  ControllerConfig = true,
  DeploymentRuntimeConfig = true,
  EnvironmentConfig = true,
  ImageConfig = true,
  ProviderConfig = true,
  ProviderConfigUsage = true,
  StoreConfig = true,
}

local FAILURES = {
  { "Synced", "False", verdict.suspended, reason = "ReconcilePaused" },
  -- A resource stays Ready when an update to it fails.
  { "LastAsyncOperation", "False", verdict.degraded },
  { "Synced", "False", verdict.degraded },
  { "Healthy", "False", verdict.degraded },
  { "RevisionHealthy", "False", verdict.degraded },
  { "RuntimeHealthy", "False", verdict.degraded },
  { "Installed", "False", verdict.degraded },
  { "ValidPipeline", "False", verdict.degraded },
  { "Succeeded", "False", verdict.degraded },
}

-- Each family of kinds says in its own way that it works. All that an object has must be true.
local SIGNS_OF_LIFE = { "Ready", "Healthy", "RuntimeHealthy", "RevisionHealthy", "Offered", "Established", "Succeeded" }

local function readiness()
  local rules = {}
  for _, status in ipairs({ "False", "Unknown", "True" }) do
    for _, name in ipairs(SIGNS_OF_LIFE) do
      rules[#rules + 1] = { name, status, status == "True" and verdict.healthy or verdict.progressing }
    end
  end
  return rules
end

local crossplane = {}

function crossplane.judge()
  local failure = conditions.match(FAILURES)
  if failure then
    return failure
  elseif obj.kind == "ManagedResourceDefinition" and object.text("spec.state") == "Inactive" then
    return verdict.healthy(verdict.state("inactive"))
  end
  local rules = readiness()
  if PLAIN_DATA[obj.kind] and not conditions.match(rules) then
    return verdict.healthy(obj.kind .. " has no readiness to wait for")
  end
  return conditions.judge(rules)
end

return crossplane
