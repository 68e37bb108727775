-- Argo Rollouts' AnalysisRun and Experiment, which go through the same phases.

local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local PHASES = {
  Pending = verdict.progressing,
  Running = verdict.progressing,
  Successful = verdict.healthy,
  Failed = verdict.degraded,
  Error = verdict.degraded,
}

local analysis = {}

-- `parts` is the path of the metrics or runs; one that ended like the whole explains it.
function analysis.judge(parts)
  local phase, detail = object.text("status.phase"), object.text("status.message")
  if obj.status and not PHASES[phase] and not (phase == "Inconclusive" and obj.kind == "AnalysisRun") then
    -- Argo CD gives it no health at all.
    return nil
  end
  for _, part in ipairs(object.table(parts)) do
    detail = detail or part.phase == phase and object.text("message", part) or nil
  end
  return verdict.by_phase(PHASES, phase, detail)
end

return analysis
