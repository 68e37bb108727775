local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

-- Argo CD knows a ready Policy by Kyverno's exact words, and has no Degraded for one.
local ready = conditions.find({ "Ready" })
if not ready then
  return verdict.waiting()
elseif object.text("status", ready) == "True" and ready.reason == "Succeeded" and ready.message == "Ready" then
  return generation.remark(verdict.healthy(verdict.state("ready")), ready)
end
return verdict.progressing(conditions.explain(ready))
