local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

if not (object.number("status.observedGeneration") or object.number("status.expectedMachines")) then
  return verdict.waiting()
end
local healthy, expected = object.count("status.currentHealthy"), object.count("status.expectedMachines")
local message = verdict.tally(healthy, expected, "Machines are healthy")
return healthy < expected and verdict.degraded(message) or generation.confirm(verdict.healthy(message))
