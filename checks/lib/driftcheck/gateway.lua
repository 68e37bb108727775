-- Gateway API. Listeners, a route's parents and a policy's ancestors are *parts*, each with conditions of its own.

local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local REFUSALS = {
  { "ResolvedRefs", "False", verdict.degraded },
  { "Accepted", "False", verdict.degraded },
}

local WAITS = {
  { "Programmed", "False", verdict.progressing },
  { "Programmed", "Unknown", verdict.progressing },
}

local gateway = {}

-- Progressing if any of the holder's conditions is about another spec; otherwise nil.
function gateway.outdated(holder)
  for _, condition in ipairs(conditions.list(holder)) do
    local waiting = generation.differs(condition)
    if waiting then
      return waiting
    end
  end
end

-- What is wrong with one part, or without one with the object's own conditions; otherwise nil.
function gateway.trouble(holder)
  return conditions.match(REFUSALS, holder) or conditions.match(WAITS, holder)
end

-- The first verdict that `judge` gives one of the parts, or nil. Its message opens with `label` and the part's name.
function gateway.first(parts, label, name_path, judge)
  for _, part in ipairs(parts) do
    local result = judge(part)
    if result then
      local name = object.text(name_path, part)
      result.message = label .. (name and " " .. name or "") .. ": " .. result.message
      return result
    end
  end
end

function gateway.route(parents)
  local function first(judge)
    return gateway.first(parents or object.table("status.parents"), "Parent", "parentRef.name", judge)
  end
  local function acceptance(parent)
    local condition = conditions.find({ "Accepted" }, parent) or conditions.list(parent)[1]
    return condition and generation.remark(verdict.healthy(conditions.explain(condition)), condition)
  end
  return first(gateway.trouble) or first(acceptance) or verdict.waiting()
end

return gateway
