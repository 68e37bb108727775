local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local STATES = { operational = verdict.healthy, failed = verdict.degraded, paused = verdict.suspended }

return generation.differs(object.table("status"))
  or verdict.by_phase(STATES, object.text("status.updateStatus"), object.text("status.reason"), verdict.progressing)
