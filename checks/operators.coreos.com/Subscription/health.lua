local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local installed, state = object.text("status.installedCSV"), object.text("status.state")

-- Holding back an upgrade is what manual approval is for.
local function awaiting_approval()
  if installed then
    return verdict.healthy(installed .. " is installed, and an upgrade awaits approval")
  end
  return verdict.progressing("The install plan awaits approval")
end

local function by_state()
  if state == "UpgradeFailed" then
    return verdict.degraded("The upgrade has failed")
  elseif state == "AtLatestKnown" and installed then
    return verdict.healthy(installed .. " is installed")
  end
  local wanted = object.text("status.currentCSV") or "the operator"
  return verdict.progressing("Waiting for " .. wanted .. " to be installed")
end

-- InstallPlanMissing is no fault: a finished plan may be deleted.
return conditions.match({
  { "ResolutionFailed", "True", verdict.degraded },
  { "InstallPlanFailed", "True", verdict.degraded },
  { "BundleUnpackFailed", "True", verdict.degraded },
  { "CatalogSourcesUnhealthy", "True", verdict.degraded },
  { "InstallPlanPending", "True", awaiting_approval, reason = "RequiresApproval" },
  { "InstallPlanPending", "True", verdict.progressing },
}) or by_state()
