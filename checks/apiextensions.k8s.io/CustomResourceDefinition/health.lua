local argocd = require("driftcheck.argocd")
local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

if not obj.status then
  return verdict.lacking("status")
elseif #conditions.list() == 0 then
  return verdict.waiting()
end

local rules = {
  { "Terminating", "True", verdict.progressing },
  { "NamesAccepted", "False", verdict.degraded },
  { "NonStructuralSchema", "True", verdict.degraded },
}
if not argocd.is_before(3, 5) then
  rules[#rules + 1] = { "Established", "False", verdict.progressing, reason = "Installing" }
end

local result, condition = conditions.scan(rules)
return condition and condition.type == "Established" and result
  or conditions.worded(result, condition)
  or conditions.match({
    { "Established", "True", verdict.healthy },
    { "Established", conditions.ANY, verdict.degraded },
  })
  or verdict.degraded(verdict.state("not established"))
