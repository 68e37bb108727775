local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- Older versions of Kyverno have a flag instead of the condition.
if object.flag("status.ready") and not conditions.find({ "Ready" }) then
  return verdict.healthy(verdict.state("ready"))
end
return conditions.summary("Ready")
