-- Tells a status about the current spec from one about an earlier spec.

local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local generation = {}

-- Progressing if both numbers are known and `observed` lags; otherwise nil.
function generation.lag(observed, current, what)
  if observed and current and observed < current then
    return verdict.progressing("Waiting for " .. what .. " " .. current .. " to be observed")
  end
end

-- Progressing if `report`, a status or a condition, has an `observedGeneration` that lags; otherwise nil.
function generation.unobserved(report)
  return generation.lag(object.number("observedGeneration", report), object.number("metadata.generation"), "generation")
end

-- `result`, unless it is Healthy on the word of a status that is out of date.
function generation.confirm(result)
  return result.status == "Healthy" and generation.unobserved(object.table("status")) or result
end

-- `result`, whose message says so if it is Healthy on the word of a status, or a `condition`, that is out of date.
function generation.remark(result, condition)
  local observed = condition and object.number("observedGeneration", condition)
    or object.number("status.observedGeneration")
  local current = object.number("metadata.generation")
  if result.status == "Healthy" and generation.lag(observed, current, "generation") then
    local remark = "as of generation " .. observed .. "; Argo CD does not wait for " .. current
    result.message = result.message .. " (" .. remark .. ")"
  end
  return result
end

-- Progressing if `report` has an `observedGeneration` other than the current one, even a later one; otherwise nil.
function generation.differs(report)
  local observed, current = object.number("observedGeneration", report), object.number("metadata.generation")
  if observed and current and observed ~= current then
    return verdict.progressing("Waiting for generation " .. current .. " to be observed")
  end
end

return generation
