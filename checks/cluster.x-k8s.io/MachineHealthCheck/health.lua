local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local healthy, expected = object.number("status.currentHealthy"), object.number("status.expectedMachines")
if not healthy then
  return verdict.waiting()
end
local message = verdict.tally(healthy, expected or "an unknown number of", "Machines are healthy")
return healthy == expected and generation.remark(verdict.healthy(message)) or verdict.degraded(message)
