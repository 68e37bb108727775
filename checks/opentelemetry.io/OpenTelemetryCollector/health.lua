local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local mode = object.text("spec.mode")
if mode == "sidecar" then
  return verdict.healthy("A sidecar has no replicas of its own")
end

local ready, total = (object.text("status.scale.statusReplicas") or ""):match("^(%d+)/(%d+)$")
if not ready then
  return verdict.waiting()
end
ready, total = tonumber(ready), tonumber(total)

-- A DaemonSet may have no node to run on.
local may_be_empty = mode == "daemonset" or object.number("spec.replicas") == 0
local message = verdict.tally(ready, total, "replicas are ready")
if ready == 0 and not (total == 0 and may_be_empty) then
  return verdict.degraded(message)
end
return ready < total and verdict.progressing(message) or verdict.healthy(message)
