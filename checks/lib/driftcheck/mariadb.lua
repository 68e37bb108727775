-- The kinds of the MariaDB operator.

local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local mariadb = {}

-- The first condition that is false decides.
function mariadb.server()
  if not object.table("status").conditions then
    return verdict.waiting()
  end
  return conditions.scan({
    { conditions.ANY, "False", verdict.degraded, reason = "Failed" },
    { conditions.ANY, "False", verdict.progressing },
  }) or conditions.match({ { "Ready", conditions.ANY, verdict.healthy } }) or verdict.healthy("No condition is false")
end

-- A Database, Grant or User.
function mariadb.sql_object()
  return conditions.by_rule({ { "Ready", "True", verdict.healthy }, { "Ready", conditions.ANY, verdict.degraded } })
end

return mariadb
