local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local STATES = { Created = verdict.healthy, Connected = verdict.healthy, Error = verdict.degraded }

local health, state = object.text("status.ceph.health"), object.text("status.state")
if not health then
  return state and verdict.progressing(verdict.state(state, object.text("status.message"))) or verdict.waiting()
end

local message = "Ceph reports " .. health
for _, detail in pairs(object.table("status.ceph.details")) do
  message = message .. "; " .. (object.text("message", detail) or "an unnamed problem")
end
if health ~= "HEALTH_OK" then
  return verdict.degraded(message)
elseif not state then
  return verdict.healthy(message)
end
return generation.remark(verdict.by_phase(STATES, state, object.text("status.message"), verdict.progressing))
