local cluster_api = require("driftcheck.cluster_api")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

if object.text("status.phase") == "Unknown" then
  return verdict.degraded(verdict.state("in an unknown phase"))
end
-- Scaling, unlike ScalingUp and ScalingDown, means that an outside autoscaler is at work.
return cluster_api.judge({ Running = true, Scaling = true })
