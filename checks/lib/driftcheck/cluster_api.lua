-- Cluster API's kinds, which have a phase and a summary condition.

local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- From v1beta2 on, the summary of a Cluster or a group of Machines is named Available.
local function unmet_summary()
  return conditions.find({ "Ready", "False" }) or conditions.find({ "Available", "False" })
end

local cluster_api = {}

-- `steady` is the set of phases in which the kind is up. Nothing is wrong with the others, bar Failed and Unknown.
function cluster_api.judge(steady)
  if object.flag("spec.paused") then
    return verdict.suspended(verdict.state("paused"))
  end
  local phase, unmet = object.text("status.phase"), unmet_summary()
  if not phase then
    return verdict.waiting()
  end
  local message = verdict.state(phase, object.text("status.failureMessage") or unmet and conditions.explain(unmet))
  if phase == "Failed" or unmet and unmet.severity == "Error" then
    return verdict.degraded(message)
  elseif phase == "Unknown" then
    return verdict.unknown(message)
  elseif not steady[phase] then
    return verdict.progressing(message)
  elseif unmet then
    -- A lesser severity marks a wait that is expected.
    return (unmet.severity and verdict.progressing or verdict.degraded)(message)
  end
  return generation.confirm(verdict.healthy(message))
end

return cluster_api
