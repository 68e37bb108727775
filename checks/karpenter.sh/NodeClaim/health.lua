local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

return generation.differs(object.table("status"))
  or conditions.by_rule({
    { "Disrupting", "True", verdict.suspended },
    { "Ready", "False", verdict.degraded },
    { "Ready", "True", verdict.healthy },
    -- The first step that is outstanding says most about the wait.
    { "Launched", "False", verdict.progressing },
    { "Launched", "Unknown", verdict.progressing },
    { "Registered", "Unknown", verdict.progressing },
    { "Initialized", "Unknown", verdict.progressing },
  })
