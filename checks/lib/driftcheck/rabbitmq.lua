-- The kinds of RabbitMQ's Messaging Topology Operator.

local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

local rabbitmq = {}

-- As in Argo CD, no condition is Unknown rather than Progressing, and `observedGeneration` plays no part.
function rabbitmq.judge()
  return conditions.match({
    { "Ready", "False", verdict.degraded },
    { "Ready", "True", verdict.healthy },
  }) or verdict.unknown(obj.kind .. " does not say whether it is ready")
end

return rabbitmq
