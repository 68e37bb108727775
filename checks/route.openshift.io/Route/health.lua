local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local routers, admitted = object.table("status.ingress"), 0
for _, router in ipairs(routers) do
  local refusal = conditions.find({ "Admitted", "False" }, router)
  if refusal then
    return verdict.degraded(conditions.explain(refusal))
  elseif conditions.find({ "Admitted", "True" }, router) then
    admitted = admitted + 1
  end
end

if not object.table("status").ingress then
  return verdict.waiting()
end
return verdict.shortfall(admitted, #routers, "routers have admitted the Route")
  or verdict.healthy(#routers == 0 and "No router has refused the Route" or verdict.state("admitted"))
