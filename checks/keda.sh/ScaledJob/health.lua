local verdict = require("driftcheck.verdict")

return require("driftcheck.keda").judge(verdict.degraded)
