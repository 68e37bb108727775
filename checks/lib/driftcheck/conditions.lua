-- Judges by conditions.
--
-- A rule is `{ TYPE, STATUS, CONSTRUCTOR }`, and may also ask for a `reason`. `ANY` stands for every type or status.
-- `holder` is what has the conditions: by default, the status.

local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local conditions = { ANY = false }

function conditions.list(holder)
  return holder and object.table("conditions", holder) or object.table("status.conditions")
end

local function meets(condition, wanted)
  return (not wanted[1] or condition.type == wanted[1])
    and (not wanted[2] or object.text("status", condition) == wanted[2])
    and (not wanted.reason or condition.reason == wanted.reason)
end

local function first(list, wanted)
  for _, condition in ipairs(list) do
    if meets(condition, wanted) then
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
    or tostring(condition.type) .. " is " .. tostring(condition.status) .. (reason and " (" .. reason .. ")" or "")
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

-- As `match`, but the first condition that meets any rule decides, so the controller's order counts.
function conditions.scan(rules, holder)
  for _, condition in ipairs(conditions.list(holder)) do
    for _, rule in ipairs(rules) do
      if meets(condition, rule) then
        return rule[3](conditions.explain(condition)), condition
      end
    end
  end
end

-- What `match` or `scan` gave, for the kinds whose check in Argo CD fails on a condition without a message.
function conditions.worded(result, condition)
  if result and not condition.message then
    return verdict.lacking("message in its " .. tostring(condition.type) .. " condition"), condition
  end
  return result, condition
end

-- A whole check from what `match` or `scan` gave. Like most of Argo CD's, it believes an outdated status.
function conditions.conclude(result, condition)
  return result and generation.remark(result, condition) or verdict.waiting()
end

function conditions.by_rule(rules)
  return conditions.conclude(conditions.match(rules))
end

function conditions.by_order(rules)
  return conditions.conclude(conditions.scan(rules))
end

-- A whole check for a kind that sums itself up in one condition, such as Ready.
function conditions.by_one(name)
  return conditions.by_order({
    { name, "False", verdict.degraded },
    { name, "True", verdict.healthy },
    { name, "Unknown", verdict.progressing },
  })
end

-- As `by_rule`, but Healthy only for the current generation.
function conditions.judge(rules)
  local result, condition = conditions.match(rules)
  if not result then
    return verdict.waiting()
  end
  return result.status == "Healthy" and generation.unobserved(condition) or generation.confirm(result)
end

-- As `by_one`, but Healthy only for the current generation.
function conditions.summary(name)
  return conditions.judge({
    { name, "False", verdict.degraded },
    { name, "Unknown", verdict.progressing },
    { name, "True", verdict.healthy },
  })
end

return conditions
