local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

return conditions.judge({
  { "Disrupting", "True", verdict.suspended },
  { "Launched", "False", verdict.degraded },
  { "Ready", "False", verdict.degraded },
  { "Ready", "True", verdict.healthy },
  -- The first step that is outstanding says most about the wait.
  { "Launched", "Unknown", verdict.progressing },
  { "Registered", "Unknown", verdict.progressing },
  { "Initialized", "Unknown", verdict.progressing },
})
