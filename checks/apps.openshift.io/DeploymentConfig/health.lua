local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- A config that is scaled to zero is never Available.
local serving = conditions.find({ "Available", "True" }) or object.count("status.replicas") == 0

local function rolled_out(message)
  return serving and verdict.healthy(message) or verdict.progressing("Too few replicas are available")
end

return conditions.judge({
  { "Progressing", "False", verdict.degraded },
  { "ReplicaFailure", "True", verdict.degraded },
  { "Progressing", "True", rolled_out, reason = "NewReplicationControllerAvailable" },
  { "Progressing", "True", verdict.progressing },
  { "Available", "False", serving and verdict.progressing or verdict.degraded },
  { "Progressing", "Unknown", verdict.progressing },
})
