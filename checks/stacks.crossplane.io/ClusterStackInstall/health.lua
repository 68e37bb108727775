local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

return conditions.conclude(conditions.match({
  { "Ready", "True", verdict.healthy },
  { "Ready", conditions.ANY, verdict.progressing },
}, object.table("status.conditionedStatus")))
