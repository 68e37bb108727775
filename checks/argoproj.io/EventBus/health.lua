local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

return conditions.by_rule({
  { "Deployed", "False", verdict.degraded },
  { "Deployed", "True", verdict.healthy },
  { "Configured", "False", verdict.progressing },
  { conditions.ANY, "Unknown", verdict.progressing },
})
