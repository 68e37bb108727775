local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- In any other state the job is on its way up or down.
local SETTLED_JOBS = {
  RUNNING = verdict.healthy,
  FINISHED = verdict.healthy,
  CANCELED = verdict.suspended,
  FAILING = verdict.degraded,
  FAILED = verdict.degraded,
}

local manager = object.text("status.jobManagerDeploymentStatus")
local job = object.text("status.jobStatus.state")
-- Operator 0.1 keeps its error here, and has a `success` flag in place of `state`.
local reconciliation = object.table("status.reconciliationStatus")

local function unfinished_deployment()
  local failure = object.text("status.error") or object.text("error", reconciliation)
  local state = object.text("state", reconciliation)
  if manager == "DEPLOYING" or manager == "DEPLOYED_NOT_READY" then
    return verdict.progressing("The JobManager is " .. manager)
  elseif failure or manager == "ERROR" then
    return verdict.degraded(failure or "The JobManager has failed")
  elseif state == "ROLLED_BACK" then
    return verdict.degraded("The last upgrade was rolled back")
  elseif state ~= "DEPLOYED" and not reconciliation.success then
    return state and verdict.progressing(verdict.state(state)) or verdict.waiting()
  end
end

-- Suspending a job removes its JobManager. As in Argo CD, that is Healthy.
local function suspension()
  if job == "SUSPENDED" or object.text("spec.job.state") == "suspended" and job ~= "RUNNING" then
    return verdict.healthy("The job is suspended")
  end
end

local function workload()
  -- The JobManager of a job that has ended is shut down after a while.
  if manager ~= "READY" and (job == "RUNNING" or not SETTLED_JOBS[job]) then
    return verdict.progressing("Waiting for the JobManager")
  elseif job then
    return (SETTLED_JOBS[job] or verdict.progressing)("The job is " .. job)
  end
  return verdict.healthy("The JobManager is READY")
end

return generation.confirm(unfinished_deployment() or suspension() or workload())
