local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

return conditions.by_rule({
  { "Available", "True", verdict.healthy },
  -- Some replicas serve, as during a rolling update.
  { "Available", conditions.ANY, verdict.progressing, reason = "SomePodsNotReady" },
  { "Available", conditions.ANY, verdict.degraded },
})
