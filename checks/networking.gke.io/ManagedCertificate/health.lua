local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

for _, domain in ipairs(object.table("status.domainStatus")) do
  if object.text("status", domain) == "FailedNotVisible" then
    return verdict.degraded("The domain " .. tostring(domain.domain) .. " does not lead to the load balancer")
  end
end
return verdict.by_phase({ Active = verdict.healthy }, object.text("status.certificateStatus"), nil, verdict.progressing)
