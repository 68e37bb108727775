local conditions = require("driftcheck.conditions")
local gateway = require("driftcheck.gateway")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local function first(judge)
  return gateway.first(object.table("status.ancestors"), "Ancestor", "ancestorRef.name", judge)
end

local function unreadable(ancestor)
  return not ancestor.conditions and verdict.lacking("conditions") or gateway.outdated(ancestor)
end

local function refusal(ancestor)
  return (conditions.worded(conditions.scan({
    { "Accepted", "False", verdict.degraded },
    { "Accepted", "Unknown", verdict.degraded },
    { "ResolvedRefs", "False", verdict.degraded },
    { "ResolvedRefs", "Unknown", verdict.degraded },
  }, ancestor)))
end

local function acceptance(ancestor)
  return (conditions.match({ { "Accepted", "True", verdict.healthy } }, ancestor))
end

return first(unreadable) or first(refusal) or first(acceptance) or verdict.waiting()
