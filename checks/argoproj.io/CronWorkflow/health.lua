local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

-- The controller sets conditions only for errors, and no status at all before the first run.
return conditions.match({
  { "SpecError", "True", verdict.degraded },
  { "SubmissionError", "True", verdict.degraded },
}) or verdict.healthy("CronWorkflow reports no error")
