local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- The kinds that configure Config Connector itself have a flag instead of conditions.
local function own_configuration()
  local healthy = object.flag("status.healthy")
  if healthy then
    return verdict.healthy(verdict.state("healthy"))
  elseif healthy == false then
    return verdict.degraded(verdict.state("unhealthy", object.table("status.errors")[1]))
  end
end

return generation.unobserved(object.table("status"))
  or own_configuration()
  or conditions.judge({
    { "Ready", "False", verdict.progressing, reason = "Updating" },
    { "Ready", "False", verdict.progressing, reason = "Deleting" },
    { "Ready", "False", verdict.suspended, reason = "DependencyNotReady" },
    { "Ready", "False", verdict.degraded },
    { "Ready", "True", verdict.healthy },
  })
