local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

return conditions.conclude(conditions.worded(conditions.match({
  { "Complete", "True", verdict.degraded, reason = "JobFailed" },
  { "Complete", "True", verdict.healthy, reason = "JobComplete" },
  { "Complete", conditions.ANY, verdict.progressing },
})))
