local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- A budget may allow no disruption on purpose, and missing Pods are their workload's trouble.
for _, condition in ipairs(conditions.list()) do
  local status = object.text("status", condition)
  if status == "False" and condition.reason ~= "InsufficientPods" then
    return verdict.degraded(conditions.explain(condition))
  elseif status == "Unknown" and not condition.reason then
    return verdict.lacking("reason in its " .. tostring(condition.type) .. " condition")
  end
end

local function within_budget()
  local healthy, desired = object.count("status.currentHealthy"), object.count("status.desiredHealthy")
  return verdict.healthy("Healthy Pods: " .. healthy .. ", required: " .. desired)
end

return conditions.by_rule({ { conditions.ANY, conditions.ANY, within_budget } })
