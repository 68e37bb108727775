local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- Older operators add a Ready, PartiallyReady or NotReady condition at each change, and leave the earlier ones true.
local history = conditions.list()
local latest = history[#history]

if not latest or latest.status == "Unknown" then
  return verdict.waiting()
elseif latest.type == "Ready" and latest.status == "True" then
  return verdict.healthy("Every namespace has its ExternalSecret")
end

local failed = object.table("status.failedNamespaces")[1]
local example = failed and " (" .. failed.namespace .. ": " .. (object.text("reason", failed) or "failed") .. ")"
return verdict.degraded(conditions.explain(latest) .. (example or ""))
