local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

return conditions.by_rule({
  { "ErrorOccurred", "True", verdict.degraded },
  { "ResourcesUpToDate", "False", verdict.degraded },
  { "RolloutProgressing", "True", verdict.progressing },
  { "ResourcesUpToDate", "True", verdict.healthy },
})
