local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- The operator's phases are sentences. Argo CD counts each that can interrupt the service as Degraded, and each that
-- stops the operator until someone acts as Suspended.
local PHASES = {
  ["Cluster in healthy state"] = verdict.healthy,

  ["Creating a new replica"] = verdict.progressing,
  ["Promoting to primary cluster"] = verdict.progressing,
  ["Setting up primary"] = verdict.progressing,
  ["Upgrading cluster"] = verdict.progressing,
  ["Waiting for the instances to become active"] = verdict.progressing,

  ["Cluster cannot proceed to reconciliation due to an unknown plugin being required"] = verdict.suspended,
  ["Cluster has incomplete or invalid image catalog"] = verdict.suspended,
  ["Cluster is unrecoverable and needs manual intervention"] = verdict.suspended,
  ["Unable to create required cluster objects"] = verdict.suspended,

  ["Applying configuration"] = verdict.degraded,
  ["Cluster cannot execute instance online upgrade due to missing architecture binary"] = verdict.degraded,
  ["Cluster upgrade delayed"] = verdict.degraded,
  ["Failing over"] = verdict.degraded,
  ["Online upgrade in progress"] = verdict.degraded,
  ["Primary instance is being restarted in-place"] = verdict.degraded,
  ["Primary instance is being restarted without a switchover"] = verdict.degraded,
  ["Switchover in progress"] = verdict.degraded,
  ["Upgrading Postgres major version"] = verdict.degraded,
  ["Waiting for user action"] = verdict.degraded,
}

local phase, reason = object.text("status.phase"), object.text("status.phaseReason")
local message = (phase or "Cluster reports no phase") .. (reason and ": " .. reason or "")

if object.annotation("cnpg.io/reconciliationLoop") == "disabled" then
  return verdict.suspended("Reconciliation is disabled")
elseif not obj.status then
  return verdict.lacking("status")
elseif not obj.status.conditions then
  return phase and verdict.progressing(message) or verdict.waiting()
end

-- The phase stays healthy during hibernation.
return conditions.match({
  { "cnpg.io/hibernation", "True", verdict.suspended },
  { "cnpg.io/hibernation", conditions.ANY, verdict.degraded },
}) or (PHASES[phase] or verdict.unknown)(message)
