local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- The kinds that configure Config Connector itself have a flag instead of conditions.
local function own_configuration()
  local healthy = object.flag("status.healthy")
  if healthy == nil or obj.kind ~= "ConfigConnector" and obj.kind ~= "ConfigConnectorContext" then
    return nil
  end
  return healthy and verdict.healthy(verdict.state("healthy"))
    or verdict.degraded(verdict.state("unhealthy", object.table("status.errors")[1]))
end

local ANY = conditions.ANY
return generation.differs(object.table("status"))
  or own_configuration()
  or conditions.by_rule({
    { "Ready", "True", verdict.healthy, reason = "UpToDate" },
    { ANY, ANY, verdict.degraded, reason = "UpdateFailed" },
    { ANY, ANY, verdict.degraded, reason = "DependencyNotFound" },
    { ANY, ANY, verdict.suspended, reason = "DependencyNotReady" },
    { "Ready", ANY, verdict.progressing },
  })
