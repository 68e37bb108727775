local cluster_api = require("driftcheck.cluster_api")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local result = cluster_api.judge({ Running = true })
if result.status ~= "Healthy" then
  return result
end

-- The phase stays Running while Machines are replaced.
local wanted = object.count("spec.replicas")
local updated = object.number("status.upToDateReplicas") or object.count("status.updatedReplicas")
return verdict.shortfall(updated, wanted, "Machines are up to date")
  or verdict.shortfall(object.count("status.readyReplicas"), wanted, "Machines are ready")
  or result
