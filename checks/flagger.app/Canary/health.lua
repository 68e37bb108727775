local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local PHASES = {
  Initialized = verdict.healthy,
  Progressing = verdict.progressing,
  Promoting = verdict.progressing,
  Finalising = verdict.progressing,
  Succeeded = verdict.healthy,
  Failed = verdict.degraded,
}

local phase, first = object.text("status.phase"), conditions.list()[1]
if not phase or not object.number("status.canaryWeight") then
  return verdict.lacking(phase and "canaryWeight" or "phase")
elseif not object.table("status").conditions or first and not first.message then
  return verdict.lacking("condition with a message")
end
return verdict.by_phase(PHASES, phase, first and object.text("message", first))
