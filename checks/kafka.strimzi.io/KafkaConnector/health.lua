local object = require("driftcheck.object")
local strimzi = require("driftcheck.strimzi")
local verdict = require("driftcheck.verdict")

-- Older operators leave a connector Ready when it or its tasks have failed.
local function failure()
  if object.text("status.connectorStatus.connector.state") == "FAILED" then
    return verdict.degraded("The connector has failed")
  end
  for _, task in ipairs(object.table("status.connectorStatus.tasks")) do
    if object.text("state", task) == "FAILED" then
      return verdict.degraded("Task " .. object.count("id", task) .. " has failed")
    end
  end
end

local result = strimzi.judge()
return result.status == "Healthy" and failure() or result
