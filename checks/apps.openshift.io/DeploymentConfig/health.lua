local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local replicas = object.number("status.replicas")
if replicas == 0 then
  return verdict.healthy(verdict.state("scaled to zero"))
elseif not replicas or not object.table("status").conditions then
  return verdict.waiting()
end

local available = conditions.find({ "Available", "True" })
local rolled_out = conditions.find({ "Progressing", "True", reason = "NewReplicationControllerAvailable" })
local progress = conditions.find({ "Progressing" })
local message = progress and conditions.explain(progress) or "No rollout is reported"
if available and rolled_out then
  return generation.remark(verdict.healthy(message))
elseif rolled_out then
  return verdict.progressing("Too few replicas are available")
end
return available and verdict.progressing(message) or verdict.degraded(message)
