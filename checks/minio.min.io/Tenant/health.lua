local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- The operator's states are sentences. In any other it is at work.
local STATES = {
  ["Initialized"] = verdict.healthy,
  ["Another MinIO Tenant already exists in the namespace"] = verdict.degraded,
  ["Different versions across MinIO Pools"] = verdict.degraded,
  ["Pool Decommissioning Not Allowed"] = verdict.degraded,
  ["Statefulset not controlled by operator"] = verdict.degraded,
  ["Tenant credentials are not set properly"] = verdict.degraded,
}

local state = object.text("status.currentState")
return state and (STATES[state] or verdict.progressing)(state) or verdict.waiting()
