-- A VolumeSnapshot or its VolumeSnapshotContent.

local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local snapshot = {}

function snapshot.judge()
  if object.flag("status.readyToUse") then
    return verdict.healthy(verdict.state("ready to use"))
  elseif next(object.table("status.error")) then
    return verdict.degraded(object.text("status.error.message") or "The snapshot has failed")
  end
  return verdict.progressing("Waiting for the snapshot to be ready to use")
end

return snapshot
