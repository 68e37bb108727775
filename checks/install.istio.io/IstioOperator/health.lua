local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- Older operators write the number of the state.
local NAMES = { [0] = "NONE", "UPDATING", "RECONCILING", "HEALTHY", "ERROR", "ACTION_REQUIRED" }
local STATES = { NONE = verdict.unknown, HEALTHY = verdict.healthy, ERROR = verdict.degraded }

local state = object.table("status").status
return verdict.by_phase(STATES, NAMES[state] or state, object.text("status.message"), verdict.progressing)
