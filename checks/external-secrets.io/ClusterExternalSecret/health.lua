local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- Older operators add a Ready, PartiallyReady or NotReady condition at each change, and leave the earlier ones true.
local history = object.table("status").conditions
local latest = history and history[#history]

if history and not latest then
  return verdict.lacking("condition")
elseif not latest then
  return verdict.waiting()
end

local failed = object.table("status.failedNamespaces")[1]
local cause = failed and (object.text("reason", failed) or "failed")
local example = failed and " (" .. tostring(failed.namespace) .. ": " .. cause .. ")"
if object.text("status", latest) ~= "True" then
  return verdict.progressing(conditions.explain(latest) .. (example or ""))
elseif latest.type == "Ready" then
  return verdict.healthy("Every namespace has its ExternalSecret")
end
return verdict.degraded(conditions.explain(latest) .. (example or ""))
