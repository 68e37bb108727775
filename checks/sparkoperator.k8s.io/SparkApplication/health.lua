local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- The fewest executors that the application runs with.
local function wanted_executors()
  if object.flag("spec.dynamicAllocation.enabled") then
    return object.count("spec.dynamicAllocation.minExecutors")
  end
  local settings = object.table("spec.sparkConf")
  for _, prefix in ipairs({ "spark.dynamicAllocation.", "spark.streaming.dynamicAllocation." }) do
    if tostring(settings[prefix .. "enabled"]) == "true" then
      return tonumber(settings[prefix .. "minExecutors"] or 0)
    end
  end
  return object.number("spec.executor.instances") or 1
end

local function running(message)
  local executors = 0
  for _, state in pairs(object.table("status.executorState")) do
    executors = executors + (state == "RUNNING" and 1 or 0)
  end
  return verdict.shortfall(executors, wanted_executors(), "executors are running") or verdict.healthy(message)
end

local STATES = {
  SUBMITTED = verdict.progressing,
  RUNNING = running,
  SUCCEEDING = verdict.progressing,
  COMPLETED = verdict.healthy,
  FAILING = verdict.progressing,
  FAILED = verdict.degraded,
  SUBMISSION_FAILED = verdict.degraded,
  INVALIDATING = verdict.progressing,
  PENDING_RERUN = verdict.progressing,
  SUSPENDING = verdict.progressing,
  SUSPENDED = verdict.suspended,
  RESUMING = verdict.progressing,
  UNKNOWN = verdict.unknown,
}

local application = object.table("status.applicationState")
return verdict.by_phase(STATES, object.text("state", application), object.text("errorMessage", application))
