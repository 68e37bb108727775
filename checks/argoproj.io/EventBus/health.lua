local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

return conditions.judge({
  { "Configured", "False", verdict.degraded },
  { "Deployed", "False", verdict.degraded },
  { "Configured", "Unknown", verdict.progressing },
  { "Deployed", "Unknown", verdict.progressing },
  { "Deployed", "True", verdict.healthy },
})
