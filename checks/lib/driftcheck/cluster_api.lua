-- Cluster API's kinds, which Argo CD judges by their phase.

local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local cluster_api = {}

function cluster_api.paused()
  return object.flag("spec.paused") and verdict.suspended(verdict.state("paused")) or nil
end

-- `steady` is the set of phases in which the kind is up. In any other but Failed it is on its way.
function cluster_api.judge(steady)
  local phase, unready = object.text("status.phase"), conditions.find({ "Ready", "False" })
  local detail = object.text("status.failureMessage") or unready and conditions.explain(unready)
  local otherwise = steady[phase] and verdict.healthy or verdict.progressing
  return generation.remark(verdict.by_phase({ Failed = verdict.degraded }, phase, detail, otherwise))
end

return cluster_api
