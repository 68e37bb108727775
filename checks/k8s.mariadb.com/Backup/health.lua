local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

if not object.table("status").conditions then
  return verdict.waiting()
end

-- The one failure that Argo CD knows is that of a scheduled Backup, by the operator's exact words.
local scheduled = conditions.find({ conditions.ANY, "False", reason = "CronJobScheduled" })
if scheduled and scheduled.message == "Failed" then
  return verdict.degraded("The last scheduled backup has failed")
end

local result, condition = conditions.match({
  { conditions.ANY, "False", verdict.progressing },
  { conditions.ANY, conditions.ANY, verdict.healthy },
})
return conditions.worded(result, condition) or verdict.healthy("No condition is false")
