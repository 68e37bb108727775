local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

local is_served = conditions.find({ "ConfigurationsReady", "True" }) and conditions.find({ "RoutesReady", "True" })

return conditions.by_rule({
  { "Ready", "False", verdict.degraded },
  { conditions.ANY, "False", verdict.degraded },
  { "Ready", "Unknown", verdict.progressing },
  { conditions.ANY, "Unknown", verdict.progressing },
  { "Ready", "True", is_served and verdict.healthy or verdict.waiting },
})
