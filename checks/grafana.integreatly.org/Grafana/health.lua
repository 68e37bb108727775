local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local stage, outcome = object.text("status.stage"), object.text("status.stageStatus")
if outcome == "failed" then
  local cause = object.text("status.lastMessage")
  return stage and verdict.degraded("The stage " .. stage .. " has failed" .. (cause and ": " .. cause or ""))
    or verdict.lacking("stage")
elseif stage == "complete" and outcome == "success" then
  return verdict.healthy("Every stage is complete")
end
return stage and verdict.progressing(verdict.state("at the stage " .. stage)) or verdict.waiting()
