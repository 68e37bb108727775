local conditions = require("driftcheck.conditions")
local gateway = require("driftcheck.gateway")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local own = gateway.judge()
if own.status == "Healthy" and not conditions.find({ "Programmed", "True" }) then
  own = verdict.progressing("Waiting for Gateway to be programmed")
end
return gateway.worse(own, gateway.worst(object.table("status.listeners"), "Listener", "name"))
