-- Strimzi's kinds, which report trouble as a NotReady condition.

local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local verdict = require("driftcheck.verdict")

local strimzi = {}

-- `starting` is the reason of a NotReady that is no fault.
function strimzi.judge(starting)
  local ready = { "Ready", "True", verdict.healthy }
  local is_starting = starting and conditions.find({ "NotReady", "True", reason = starting })
  local failed = not is_starting and { "NotReady", "True", verdict.degraded } or nil
  local result, condition = conditions.scan({ ready, failed })
  if result then
    return generation.remark(result, condition)
  end
  return conditions.by_rule({
    { "ReconciliationPaused", "True", verdict.progressing },
    { "NotReady", "True", verdict.progressing },
    { "Ready", conditions.ANY, verdict.progressing },
  })
end

return strimzi
