local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

return conditions.match({
  { "Reconciled", "False", verdict.degraded },
  -- The operator's third status: some replicas serve, as during a rolling update.
  { "Available", "Degraded", verdict.progressing },
}) or conditions.summary("Available")
