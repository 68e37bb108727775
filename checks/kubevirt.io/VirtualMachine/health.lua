local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local function state()
  return verdict.state(object.text("status.printableStatus") or "not running")
end

-- A machine that is not ready is starting if it has an instance, and stopped if it has none.
local function not_ready()
  return object.flag("status.created") and verdict.progressing(state()) or verdict.suspended(state())
end

return conditions.by_rule({
  { "Paused", "True", verdict.suspended },
  { "Ready", "True", verdict.healthy },
  { "Ready", conditions.ANY, not_ready },
})
