local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

if not object.table("status").conditions then
  return verdict.waiting()
end
for _, name in ipairs({ "Installed", "Healthy" }) do
  local condition = conditions.find({ name })
  if not (condition and condition.reason) then
    return verdict.lacking(name .. " condition with a reason")
  end
end
return conditions.by_rule({
  { "Installed", "False", verdict.degraded },
  { "Installed", "Unknown", verdict.degraded },
  { "Healthy", "True", verdict.healthy },
  { "Healthy", conditions.ANY, verdict.degraded },
})
