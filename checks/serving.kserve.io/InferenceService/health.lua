local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local transition = object.table("status.modelStatus").transitionStatus
if object.table("status").modelStatus and not transition then
  return verdict.lacking("transitionStatus")
elseif not object.table("status").conditions then
  return verdict.waiting()
end

local function by_model()
  if transition and transition ~= "UpToDate" then
    local message = "The model is " .. (transition == "" and "in no known state" or transition)
    local failure = object.text("status.modelStatus.lastFailureInfo.message")
    message = message .. (failure and ": " .. failure or "")
    return transition == "InProgress" and verdict.progressing(message) or verdict.degraded(message)
  end
end

-- Stopped is the one condition that is false when all is well.
local function unready()
  for _, condition in ipairs(conditions.list()) do
    if condition.type ~= "Stopped" and object.text("status", condition) ~= "True" then
      return verdict.progressing(conditions.explain(condition))
    end
  end
end

return conditions.match({ { "Stopped", "True", verdict.suspended } })
  or by_model()
  or unready()
  or conditions.conclude(verdict.healthy(conditions.find({ "Ready" }) and verdict.state("ready") or "Nothing is false"))
