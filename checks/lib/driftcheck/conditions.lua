-- Judges by conditions.
--
-- A rule is `{ TYPE, STATUS, CONSTRUCTOR }`, and may also ask for a `reason`. The first rule that a condition meets
-- decides, so the order of the conditions plays no part. `holder` is what has the conditions: by default, the status.

local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local conditions = {}

function conditions.list(holder)
  return holder and object.table("conditions", holder) or object.table("status.conditions")
end

local function first(list, wanted)
  for _, condition in ipairs(list) do
    if
      condition.type == wanted[1]
      and (not wanted[2] or object.text("status", condition) == wanted[2])
      and (not wanted.reason or condition.reason == wanted.reason)
    then
      return condition
    end
  end
end

-- The first condition that meets `{ TYPE, STATUS }`. The status may be left out.
function conditions.find(wanted, holder)
  return first(conditions.list(holder), wanted)
end

-- The condition's message, or else its type, status and reason.
function conditions.explain(condition)
  local reason = object.text("reason", condition)
  return object.text("message", condition)
    or condition.type .. " is " .. condition.status .. (reason and " (" .. reason .. ")" or "")
end

-- The verdict of the first rule that is met, and the condition that met it; otherwise nil.
function conditions.match(rules, holder)
  local list = conditions.list(holder)
  for _, rule in ipairs(rules) do
    local condition = first(list, rule)
    if condition then
      return rule[3](conditions.explain(condition)), condition
    end
  end
end

-- A whole check: waits while no rule is met, and is Healthy only for the current generation.
function conditions.judge(rules)
  local result, condition = conditions.match(rules)
  if not result then
    return verdict.waiting()
  end
  return result.status == "Healthy" and generation.unobserved(condition) or generation.confirm(result)
end

-- A whole check for a kind that sums itself up in one condition, such as Ready.
function conditions.summary(name)
  return conditions.judge({
    { name, "False", verdict.degraded },
    { name, "Unknown", verdict.progressing },
    { name, "True", verdict.healthy },
  })
end

return conditions
