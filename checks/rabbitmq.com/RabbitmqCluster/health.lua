local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

local available = conditions.find({ "ClusterAvailable", "True" })

return conditions.by_rule({
  { "ReconcileSuccess", "False", verdict.degraded },
  { "AllReplicasReady", "False", verdict.progressing },
  { "AllReplicasReady", "Unknown", verdict.progressing },
  { "ClusterAvailable", "False", verdict.progressing },
  { "ClusterAvailable", "Unknown", verdict.progressing },
  { "AllReplicasReady", "True", available and verdict.healthy or verdict.waiting },
})
