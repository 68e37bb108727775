local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local PHASES = {
  Initializing = verdict.progressing,
  Initialized = verdict.healthy,
  -- Both wait for a gate to be opened.
  Waiting = verdict.suspended,
  WaitingPromotion = verdict.suspended,
  Progressing = verdict.progressing,
  Promoting = verdict.progressing,
  Finalising = verdict.progressing,
  Succeeded = verdict.healthy,
  Failed = verdict.degraded,
  Terminating = verdict.progressing,
  Terminated = verdict.progressing,
}

local promoted = conditions.find({ "Promoted" })
return verdict.by_phase(PHASES, object.text("status.phase"), promoted and object.text("message", promoted))
