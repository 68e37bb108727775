local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local scheduled, succeeded = object.text("status.lastScheduleTime"), object.text("status.lastSuccessfulTime")

-- A sync must not wait on a schedule, so only a failed run counts against a CronJob.
if object.flag("spec.suspend") then
  return verdict.healthy(verdict.state("suspended"))
elseif not obj.status then
  return verdict.waiting()
elseif #object.table("status.active") > 0 then
  return verdict.healthy("A Job is running")
elseif not scheduled then
  return verdict.healthy("No Job has been scheduled yet")
elseif not succeeded then
  return verdict.healthy("No Job has succeeded yet")
-- The API server writes times in UTC and in one format, so they sort as text.
elseif succeeded < scheduled then
  return verdict.degraded("The Job scheduled at " .. scheduled .. " did not succeed")
end
return verdict.healthy("The last Job succeeded at " .. succeeded)
