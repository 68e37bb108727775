-- KEDA's ScaledObject and ScaledJob. Active only says whether there is work, so it plays no part.

local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

local keda = {}

-- `undecided` judges a Ready condition that is Unknown.
function keda.judge(undecided)
  return conditions.by_rule({
    { "Ready", "False", verdict.degraded },
    { "Ready", "Unknown", undecided or verdict.progressing },
    { "Paused", "True", conditions.find({ "Ready" }) and verdict.suspended or verdict.progressing },
    { "Ready", "True", verdict.healthy },
    { "Running", "True", verdict.progressing },
  })
end

return keda
