local argocd = require("driftcheck.argocd")
local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local installed, state = object.text("status.installedCSV"), object.text("status.state")
if not object.table("status").conditions then
  return verdict.waiting()
end

-- Holding back an upgrade is what manual approval is for.
local is_held_back = not argocd.is_before(3, 5)
  and installed
  and object.text("spec.installPlanApproval") == "Manual"
  and (state == "UpgradePending" or state == "AtLatestKnown")

local function awaiting_approval()
  if is_held_back then
    return verdict.healthy(installed .. " is installed, and an upgrade awaits approval")
  end
  return verdict.progressing("The install plan awaits approval")
end

local function by_state()
  if state == "AtLatestKnown" then
    return verdict.healthy((installed or "The operator") .. " is installed")
  end
  local wanted = object.text("status.currentCSV") or "the operator"
  return verdict.progressing("Waiting for " .. wanted .. " to be installed")
end

-- A plan that is not found is no fault: a finished one may be deleted.
local missing = conditions.find({ "InstallPlanMissing" })
if missing and missing.reason ~= "ReferencedInstallPlanNotFound" then
  return verdict.degraded(conditions.explain(missing))
end

return conditions.match({
  { "ResolutionFailed", "True", verdict.degraded },
  { "InstallPlanFailed", "True", verdict.degraded },
  { "CatalogSourcesUnhealthy", "True", verdict.degraded },
}) or state == "UpgradeFailed" and verdict.degraded("The upgrade has failed") or conditions.match({
  { "InstallPlanPending", "True", awaiting_approval, reason = "RequiresApproval" },
  { "InstallPlanPending", "True", verdict.progressing },
}) or by_state()
