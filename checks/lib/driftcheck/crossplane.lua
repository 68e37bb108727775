-- Crossplane's managed resources, packages, definitions and configuration.

local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local FAILURES = {
  { "LastAsyncOperation", "False", verdict.degraded },
  { "Synced", "False", verdict.degraded },
}

local crossplane = {}

-- `signs` are the conditions of which one must be true, and `plain_data` the kinds that no controller gives any.
function crossplane.judge(signs, plain_data)
  local status = object.table("status")
  local is_blank = not status.conditions and (plain_data or {})[obj.kind] and (not next(status) or status.users)
  if not obj.status or is_blank then
    return verdict.healthy(obj.kind .. " reports no conditions, which Argo CD takes for Healthy")
  end
  local rules = { unpack(FAILURES) }
  for _, name in ipairs(signs or { "Ready" }) do
    rules[#rules + 1] = { name, "True", verdict.healthy }
  end
  rules[#rules + 1] = { conditions.ANY, "False", verdict.progressing }
  return conditions.by_rule(rules)
end

-- The kinds of the community's AWS provider that Argo CD checks one by one.
function crossplane.managed_resource()
  local synced = conditions.find({ "Synced" })
  if not object.table("status").conditions then
    return verdict.waiting()
  elseif not synced then
    return verdict.degraded(obj.kind .. " has no Synced condition")
  end
  return conditions.by_rule({
    { "Synced", "False", verdict.suspended, reason = "ReconcilePaused" },
    { "Synced", "Unknown", verdict.suspended, reason = "ReconcilePaused" },
    { "Synced", "False", verdict.degraded },
    { "Synced", "Unknown", verdict.degraded },
    { "Ready", "True", verdict.healthy },
    { "Ready", conditions.ANY, verdict.progressing },
  })
end

return crossplane
