local cluster_api = require("driftcheck.cluster_api")
local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

return cluster_api.paused()
  or conditions.match({ { "Ready", "False", verdict.degraded } })
  or cluster_api.judge({ Provisioned = true })
