local object = require("driftcheck.object")

local result = require("driftcheck.strimzi").judge()

-- Older operators leave a connector Ready when it or its tasks have failed, and Argo CD believes them.
local failed = object.text("status.connectorStatus.connector.state") == "FAILED" and "the connector"
for _, task in ipairs(object.table("status.connectorStatus.tasks")) do
  failed = failed or object.text("state", task) == "FAILED" and "task " .. object.count("id", task)
end
if failed and result.status == "Healthy" then
  result.message = result.message .. ", but " .. failed .. " has failed"
end
return result
