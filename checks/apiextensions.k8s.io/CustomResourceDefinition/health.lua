local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

return conditions.judge({
  { "Terminating", "True", verdict.progressing },
  { "NamesAccepted", "False", verdict.degraded },
  { "NonStructuralSchema", "True", verdict.degraded },
  { "Established", "False", verdict.progressing, reason = "Installing" },
  { "Established", "False", verdict.degraded },
  { "Established", "True", verdict.healthy },
})
