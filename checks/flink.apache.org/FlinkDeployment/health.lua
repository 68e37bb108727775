local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local manager, job = object.text("status.jobManagerDeploymentStatus"), object.text("status.jobStatus.state")
-- Operator 0.1 keeps its error here, and has a `success` flag in place of `state`.
local reconciliation = object.table("status.reconciliationStatus")
local failure = object.text("status.error") or object.text("error", reconciliation)

local message = "The JobManager is " .. (manager or "not reported")
message = message .. (job and ", and the job is " .. job or "") .. (failure and ": " .. failure or "")

-- Argo CD asks only whether the spec was deployed, whatever became of the job.
if reconciliation.state == "DEPLOYED" or reconciliation.success then
  return generation.remark(verdict.healthy(message))
elseif manager == "ERROR" and obj.status.reconciliationStatus then
  return verdict.degraded(message)
end
return manager and verdict.progressing(message) or verdict.waiting()
