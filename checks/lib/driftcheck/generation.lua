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

return generation
