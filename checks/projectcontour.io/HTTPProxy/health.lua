local conditions = require("driftcheck.conditions")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local valid = conditions.find({ "Valid" })
if not valid or valid.observedGeneration ~= object.number("metadata.generation") then
  return valid and generation.differs(valid) or verdict.waiting()
end

local result = conditions.by_one("Valid")
for _, problem in ipairs(object.table("errors", valid)) do
  result.message = result.message .. "; " .. conditions.explain(problem)
end
if result.status == "Degraded" and object.table("spec").includes then
  return verdict.healthy(result.message .. " (Argo CD forgives a proxy that includes others)")
end
return result
