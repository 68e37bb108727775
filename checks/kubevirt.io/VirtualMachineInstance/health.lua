local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local PHASES = {
  Pending = verdict.progressing,
  Scheduling = verdict.progressing,
  Scheduled = verdict.progressing,
  Succeeded = verdict.suspended,
  Failed = verdict.degraded,
  Unknown = verdict.unknown,
}

local phase = object.text("status.phase")
return PHASES[phase] and verdict.by_phase(PHASES, phase, object.text("status.reason"))
  or conditions.by_rule({
    { "Paused", "True", verdict.suspended },
    { "Ready", "True", verdict.healthy },
    { "Ready", conditions.ANY, verdict.degraded },
  })
