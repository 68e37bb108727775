-- Gateway API. Listeners, a route's parents and a policy's ancestors are *parts*, each with conditions of its own.

local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local RULES = {
  { "Accepted", "False", verdict.degraded },
  { "ResolvedRefs", "False", verdict.degraded },
  { "Conflicted", "True", verdict.degraded },
  { "Accepted", "Unknown", verdict.progressing },
  { "ResolvedRefs", "Unknown", verdict.progressing },
  { "Programmed", "False", verdict.progressing },
  { "Programmed", "Unknown", verdict.progressing },
  { "Accepted", "True", verdict.healthy },
}

local SEVERITY = { Healthy = 1, Progressing = 2, Degraded = 3 }

local gateway = {}

-- Progressing if any of the holder's conditions is about an earlier spec; otherwise nil.
local function outdated(holder)
  for _, condition in ipairs(conditions.list(holder)) do
    local waiting = generation.unobserved(condition)
    if waiting then
      return waiting
    end
  end
end

-- Judges one part, or without one the object's own conditions.
function gateway.judge(holder)
  local result, condition = conditions.match(RULES, holder)
  return result and (generation.unobserved(condition) or result) or verdict.waiting()
end

-- `second` may be nil.
function gateway.worse(first, second)
  return second and SEVERITY[second.status] > SEVERITY[first.status] and second or first
end

-- The first of the worst verdicts, or nil if there are no parts. Its message opens with `label` and the part's name.
function gateway.worst(parts, label, name_path)
  local worst
  for _, part in ipairs(parts) do
    local result = gateway.judge(part)
    local name = object.text(name_path, part)
    result.message = label .. (name and " " .. name or "") .. ": " .. result.message
    worst = gateway.worse(worst or result, result)
  end
  return worst
end

-- Controllers leave behind the entry of a parent that a route no longer names, so outdated entries do not count.
function gateway.route()
  local current, lagging = {}, nil
  for _, parent in ipairs(object.table("status.parents")) do
    local waiting = outdated(parent)
    if waiting then
      lagging = waiting
    else
      current[#current + 1] = parent
    end
  end
  return gateway.worst(current, "Parent", "parentRef.name") or lagging or verdict.waiting()
end

return gateway
