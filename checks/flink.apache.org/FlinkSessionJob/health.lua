local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local STATES = {
  RUNNING = verdict.healthy,
  FINISHED = verdict.healthy,
  RECONCILING = verdict.progressing,
  CREATED = verdict.progressing,
  SUSPENDED = verdict.suspended,
  CANCELED = verdict.suspended,
}

local state, failure = object.text("status.jobStatus.state"), object.text("status.error")
if STATES[state] then
  return STATES[state](state)
elseif failure or state == "FAILED" then
  return verdict.degraded(failure or "FlinkSessionJob failed")
end
return verdict.waiting()
