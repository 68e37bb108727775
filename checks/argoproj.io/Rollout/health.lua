local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local PHASES = {
  Healthy = verdict.healthy,
  Paused = verdict.suspended,
  Progressing = verdict.progressing,
  Degraded = verdict.degraded,
}

local FAILURES = {
  { "InvalidSpec", conditions.ANY, verdict.degraded },
  { "Progressing", conditions.ANY, verdict.degraded, reason = "RolloutAborted" },
  { "Progressing", conditions.ANY, verdict.degraded, reason = "ProgressDeadlineExceeded" },
}

local status = object.table("status")
local revision = object.text("status.currentPodHash")

-- Generations are strings here. Before Argo Rollouts 0.10 they were hashes, which say nothing about order.
local function counter(value)
  return tonumber(tostring(value):match("^%d+$") or "")
end

local function unobserved()
  local observed, current = counter(status.observedGeneration), object.number("metadata.generation")
  return generation.lag(observed, current, "generation")
end

-- A Rollout that takes its template from a Deployment notes that one's generation.
local function workload_unobserved()
  local workload = counter(object.annotation("rollout.argoproj.io/workload-generation"))
  if object.table("spec").workloadRef and workload and workload ~= counter(status.workloadObservedGeneration) then
    return verdict.progressing("Waiting for the workload's generation " .. workload .. " to be observed")
  end
end

local function by_phase()
  local phase = object.text("status.phase")
  return phase and verdict.by_phase(PHASES, phase, object.text("status.message"))
end

local function paused()
  if object.flag("spec.paused") or #object.table("status.pauseConditions") > 0 then
    return verdict.suspended(verdict.state("paused"))
  end
end

local function scaling()
  local updated = object.count("status.updatedReplicas")
  return verdict.shortfall(updated, object.number("spec.replicas") or 1, "replicas are updated")
    or verdict.shortfall(object.count("status.availableReplicas"), updated, "updated replicas are available")
end

local function promoting()
  local stable = object.text("status.stableRS") or object.text("status.canary.stableRS")
  if object.table("spec.strategy").blueGreen then
    if object.text("status.blueGreen.activeSelector") ~= revision then
      return verdict.progressing("The active Service has not switched to the new revision")
    elseif stable and stable ~= revision then
      return verdict.progressing("The new revision is not yet stable")
    end
  elseif object.count("status.replicas") > object.count("status.updatedReplicas") then
    return verdict.progressing("Old replicas are still running")
  elseif stable ~= revision then
    return verdict.progressing("The canary has steps left")
  end
end

-- Before Argo Rollouts 1.0 there was no phase.
local function by_progress()
  return not status.conditions and verdict.lacking("conditions")
    or conditions.match(FAILURES)
    or paused()
    or not revision and verdict.waiting()
    or scaling()
    or promoting()
    or verdict.healthy(verdict.state("fully promoted"))
end

return not obj.status and verdict.waiting() or unobserved() or workload_unobserved() or by_phase() or by_progress()
