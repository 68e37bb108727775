local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local function within_budget()
  local healthy, desired = object.count("status.currentHealthy"), object.count("status.desiredHealthy")
  return verdict.healthy("Healthy Pods: " .. healthy .. ", required: " .. desired)
end

return conditions.judge({
  { "DisruptionAllowed", "False", verdict.degraded, reason = "SyncFailed" },
  -- A budget may allow no disruption on purpose, and missing Pods are their workload's trouble.
  { "DisruptionAllowed", "False", within_budget, reason = "InsufficientPods" },
  { "DisruptionAllowed", "False", verdict.degraded },
  { "DisruptionAllowed", "True", within_budget },
})
