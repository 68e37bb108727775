-- Flux's sources, Kustomizations and HelmReleases, which share one set of conditions.

local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local flux = {}

function flux.suspended()
  return object.flag("spec.suspend") and verdict.suspended(verdict.state("suspended")) or nil
end

-- Argo CD counts the `signs` that are true, by default Ready alone, and takes exactly `wanted` of them for Healthy.
function flux.judge(signs, wanted)
  local suspended, ready = flux.suspended(), conditions.find({ "Ready" })
  if suspended or not object.table("status").conditions then
    return suspended or verdict.waiting()
  end
  local message = ready and conditions.explain(ready) or obj.kind .. " has no Ready condition"
  if conditions.find({ "Ready", "Unknown" }) and conditions.find({ "Reconciling", "True" }) then
    return verdict.progressing(message)
  end
  signs, wanted = signs or { "Ready" }, wanted or 1
  local met = 0
  for _, condition in ipairs(conditions.list()) do
    for _, name in ipairs(signs) do
      met = met + (condition.type == name and object.text("status", condition) == "True" and 1 or 0)
    end
  end
  if met == wanted then
    return generation.remark(verdict.healthy(message), ready)
  elseif ready and ready.status == "True" then
    local rule = "exactly " .. wanted .. " of " .. table.concat(signs, ", ")
    return verdict.degraded(message .. " (Argo CD wants " .. rule .. " to be true, not " .. met .. ")")
  end
  return verdict.degraded(message)
end

function flux.source()
  return flux.judge({ "Ready", "ArtifactInStorage" }, 2)
end

return flux
