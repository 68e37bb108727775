local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local mode, replicas = object.text("spec.mode"), object.text("status.scale.statusReplicas")
if mode == "sidecar" and obj.status and not replicas then
  return verdict.healthy("A sidecar has no replicas of its own")
end

local ready, total = (replicas or ""):match("^(%d+)/(%d+)$")
if not ready then
  return verdict.waiting()
end
ready, total = tonumber(ready), tonumber(total)

-- A DaemonSet may have no node to run on.
local message = verdict.tally(ready, total, "replicas are ready")
if ready == 0 and not (total == 0 and mode == "daemonset") then
  return verdict.degraded(message)
end
return ready == total and verdict.healthy(message) or verdict.progressing(message)
