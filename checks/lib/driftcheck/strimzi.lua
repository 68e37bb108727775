-- Strimzi's kinds, which report trouble as a NotReady condition.

local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

local strimzi = {}

function strimzi.judge()
  return conditions.judge({
    { "ReconciliationPaused", "True", verdict.suspended },
    { "NotReady", "True", verdict.progressing, reason = "Creating" },
    { "NotReady", "True", verdict.degraded },
    -- The Topic Operator uses this form instead.
    { "Ready", "False", verdict.degraded },
    { "Ready", "True", verdict.healthy },
  })
end

return strimzi
