local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")

local accepted = conditions.find({ "Accepted" })
return accepted and generation.differs(accepted) or conditions.by_one("Accepted")
