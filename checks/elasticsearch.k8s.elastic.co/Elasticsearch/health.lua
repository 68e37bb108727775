local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local PHASES = {
  ApplyingChanges = verdict.progressing,
  MigratingData = verdict.progressing,
  Invalid = verdict.degraded,
}
local COLORS = { green = verdict.healthy, yellow = verdict.progressing, red = verdict.degraded }

local wanted, available = 0, object.number("status.availableNodes")
for _, node_set in ipairs(object.table("spec.nodeSets")) do
  wanted = wanted + object.count("count", node_set)
end
local phase, color = object.text("status.phase"), object.text("status.health")

if not available then
  return verdict.unknown("Elasticsearch reports no nodes")
elseif available ~= wanted then
  return (available < wanted and verdict.progressing or verdict.unknown)(
    verdict.tally(available, wanted, "nodes are available")
  )
elseif not (phase and color) then
  return verdict.unknown("Elasticsearch reports no " .. (phase and "health" or "phase"))
elseif phase ~= "Ready" then
  return verdict.by_phase(PHASES, phase)
end
return generation.remark((COLORS[color] or verdict.unknown)("The cluster's health is " .. color))
