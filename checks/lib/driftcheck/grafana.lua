-- What the Grafana Operator synchronizes into an instance.

local conditions = require("driftcheck.conditions")
local verdict = require("driftcheck.verdict")

local grafana = {}

-- Argo CD goes by each condition's status alone, so even NoMatchingInstance is Healthy while it is true.
function grafana.judge()
  return conditions.by_rule({
    { conditions.ANY, "False", verdict.degraded },
    { conditions.ANY, "True", verdict.healthy },
  })
end

return grafana
