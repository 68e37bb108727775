local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

return conditions.match({ { "Fallback", "True", verdict.degraded } }) or require("driftcheck.keda").judge()
