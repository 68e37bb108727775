local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- The operator's phases are sentences.
local PHASES = {
  ["Cluster in healthy state"] = verdict.healthy,

  ["Cluster upgrade delayed"] = verdict.suspended,
  ["Waiting for user action"] = verdict.suspended,

  ["Applying configuration"] = verdict.progressing,
  ["Creating a new replica"] = verdict.progressing,
  ["Online upgrade in progress"] = verdict.progressing,
  ["Primary instance is being restarted in-place"] = verdict.progressing,
  ["Primary instance is being restarted without a switchover"] = verdict.progressing,
  ["Promoting to primary cluster"] = verdict.progressing,
  ["Setting up primary"] = verdict.progressing,
  ["Switchover in progress"] = verdict.progressing,
  ["Upgrading cluster"] = verdict.progressing,
  ["Upgrading Postgres major version"] = verdict.progressing,
  ["Waiting for the instances to become active"] = verdict.progressing,

  ["Cluster cannot execute instance online upgrade due to missing architecture binary"] = verdict.degraded,
  ["Cluster cannot proceed to reconciliation due to an error while interacting with plugins"] = verdict.degraded,
  ["Cluster cannot proceed to reconciliation due to an unknown plugin being required"] = verdict.degraded,
  ["Cluster has incomplete or invalid image catalog"] = verdict.degraded,
  ["Cluster is unrecoverable and needs manual intervention"] = verdict.degraded,
  ["Failing over"] = verdict.degraded,
  ["Invalid cluster definition"] = verdict.degraded,
  ["Unable to create required cluster objects"] = verdict.degraded,
}

local function by_phase()
  local phase, reason = object.text("status.phase"), object.text("status.phaseReason")
  if not phase then
    return verdict.waiting()
  end
  return (PHASES[phase] or verdict.unknown)(phase .. (reason and ": " .. reason or ""))
end

if object.annotation("cnpg.io/reconciliationLoop") == "disabled" then
  return verdict.suspended("Reconciliation is disabled")
end

-- The phase stays healthy during hibernation.
return conditions.match({
  { "cnpg.io/hibernation", "True", verdict.suspended },
  { "cnpg.io/hibernation", "False", verdict.degraded, reason = "WrongAnnotationValue" },
  { "cnpg.io/hibernation", "False", verdict.progressing },
}) or by_phase()
