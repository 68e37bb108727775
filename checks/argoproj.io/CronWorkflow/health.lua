local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

-- The controller sets conditions only for errors, and no status at all before the first run.
return conditions.scan({
  { "SpecError", "True", verdict.degraded },
  { "SubmissionError", "True", verdict.degraded },
  { "Completed", "True", verdict.healthy },
}) or verdict.healthy("CronWorkflow reports no error")
