local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

return conditions.judge({
  { "ErrorOccurred", "True", verdict.degraded },
  { "ParametersGenerated", "False", verdict.degraded },
  { "ResourcesUpToDate", "False", verdict.degraded },
  { "RolloutProgressing", "True", verdict.progressing },
  { "ResourcesUpToDate", "True", verdict.healthy },
})
