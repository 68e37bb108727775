local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local function within(count, least, most)
  return count >= (tonumber(least or 0) or 0) and count <= (tonumber(most or count) or count)
end

-- Whether `count` executors suit dynamic allocation. Nil where it is not enabled.
local function suits_allocation(count)
  local allocation, settings = object.table("spec.dynamicAllocation"), object.table("spec.sparkConf")
  if object.flag("enabled", allocation) then
    return within(count, allocation.minExecutors, allocation.maxExecutors)
  end
  for _, prefix in ipairs({ "spark.streaming.dynamicAllocation.", "spark.dynamicAllocation." }) do
    if settings[prefix .. "enabled"] == "true" then
      return within(count, settings[prefix .. "minExecutors"], settings[prefix .. "maxExecutors"])
    end
  end
end

local function running(message)
  if not obj.status.executorState then
    return verdict.progressing("No executor has started")
  elseif not object.table("spec").executor then
    return verdict.lacking("spec.executor")
  end
  local count, instances = 0, object.number("spec.executor.instances")
  for _, state in pairs(object.table("status.executorState")) do
    count = count + (state == "RUNNING" and 1 or 0)
  end
  local suits = suits_allocation(count)
  local is_unsized = suits == nil and not instances and not obj.spec.dynamicAllocation
  if count == instances or suits or is_unsized and count > 0 then
    return verdict.healthy(message)
  end
  return verdict.progressing("Running executors: " .. count .. ", which is not what the spec asks for")
end

local STATES = {
  RUNNING = running,
  COMPLETED = verdict.healthy,
  FAILING = verdict.degraded,
  FAILED = verdict.degraded,
  SUBMISSION_FAILED = verdict.degraded,
  INVALIDATING = verdict.missing,
}

local application = object.table("status.applicationState")
if obj.status and not obj.status.applicationState then
  return verdict.lacking("applicationState")
end
local state, failure = object.text("state", application), object.text("errorMessage", application)
return verdict.by_phase(STATES, state, failure, verdict.progressing)
