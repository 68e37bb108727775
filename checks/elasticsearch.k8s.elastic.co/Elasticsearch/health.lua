local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local FAILED_PHASES = { Invalid = true, Stalled = true }
local BUSY_PHASES = { ApplyingChanges = true, MigratingData = true }
local COLORS = { green = verdict.healthy, yellow = verdict.progressing, red = verdict.degraded }

local function missing_nodes()
  local wanted, available = 0, object.number("status.availableNodes")
  for _, node_set in ipairs(object.table("spec.nodeSets")) do
    wanted = wanted + object.count("count", node_set)
  end
  return available and verdict.shortfall(available, wanted, "nodes are available")
end

local function by_color()
  local color = object.text("status.health") or "unknown"
  return generation.confirm((COLORS[color] or verdict.unknown)("The cluster's health is " .. color))
end

local phase = object.text("status.phase")
return FAILED_PHASES[phase] and verdict.degraded(verdict.state(phase))
  or missing_nodes()
  or BUSY_PHASES[phase] and verdict.progressing(verdict.state(phase))
  or phase == "Ready" and by_color()
  or verdict.unknown(phase and verdict.state(phase) or "Elasticsearch reports no phase")
