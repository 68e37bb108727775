-- KEDA's ScaledObject and ScaledJob. Active only says whether there is work, so it plays no part.

local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

local keda = {}

function keda.judge()
  return conditions.judge({
    { "Ready", "False", verdict.degraded },
    { "Ready", "Unknown", verdict.degraded, reason = "PartialTriggerError" },
    { "Fallback", "True", verdict.degraded },
    { "Paused", "True", verdict.suspended },
    { "Ready", "True", verdict.healthy },
    { "Running", "True", verdict.progressing },
  })
end

return keda
