-- The kinds of RabbitMQ's Messaging Topology Operator.

local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

local rabbitmq = {}

-- Argo CD knows only the operator's two reasons. Anything else is Unknown rather than Progressing.
function rabbitmq.judge()
  return conditions.match({
    { "Ready", "False", verdict.degraded, reason = "FailedCreateOrUpdate" },
    { "Ready", "True", verdict.healthy, reason = "SuccessfulCreateOrUpdate" },
    { "Ready", conditions.ANY, verdict.unknown },
  }) or verdict.unknown(obj.kind .. " does not say whether it is ready")
end

return rabbitmq
