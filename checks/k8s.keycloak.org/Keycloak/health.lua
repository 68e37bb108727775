local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local verdict = require("driftcheck.verdict")

local result, condition = conditions.scan({
  { "Ready", "True", verdict.healthy },
  { "HasErrors", "True", verdict.degraded },
})
if result and result.status == "Degraded" then
  return (conditions.worded(result, condition))
end
return result and generation.remark(result, condition)
  or conditions.by_rule({
    { "RollingUpdate", "True", verdict.progressing },
    { "Ready", conditions.ANY, verdict.progressing },
  })
