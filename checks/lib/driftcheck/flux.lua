-- Flux's sources, Kustomizations and HelmReleases, which share one set of conditions.

local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local flux = {}

function flux.judge()
  if object.flag("spec.suspend") then
    return verdict.suspended(verdict.state("suspended"))
  end
  return conditions.judge({
    { "Stalled", "True", verdict.degraded },
    { "Ready", "False", verdict.progressing, reason = "Progressing" },
    -- Reconciling stays true while a failure is retried, so failure comes first.
    { "Ready", "False", verdict.degraded },
    { "Reconciling", "True", verdict.progressing },
    { "Ready", "Unknown", verdict.progressing },
    { "Ready", "True", verdict.healthy },
  })
end

return flux
