local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local STATES = { Running = verdict.healthy, Creating = verdict.progressing, Updating = verdict.progressing }

local state = object.table("status").PostgresClusterStatus
return verdict.by_phase(STATES, state == "" and "in no known state" or state, nil, verdict.degraded)
