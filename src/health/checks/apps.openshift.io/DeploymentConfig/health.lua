local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local ROLLED_OUT = "NewReplicationControllerAvailable"

-- A config that is scaled to zero is never Available.
local serving = conditions.find({ "Available", "True" }) or object.count("status.replicas") == 0

return conditions.judge({
  { "Progressing", "False", verdict.degraded },
  { "ReplicaFailure", "True", verdict.degraded },
  { "Progressing", "True", serving and verdict.healthy or verdict.progressing, reason = ROLLED_OUT },
  { "Progressing", "True", verdict.progressing },
  { "Available", "False", serving and verdict.progressing or verdict.degraded },
  { "Progressing", "Unknown", verdict.progressing },
})
