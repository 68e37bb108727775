local conditions = require("driftcheck.conditions")
local gateway = require("driftcheck.gateway")
local generation = require("driftcheck.generation")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local status, programmed = object.table("status"), conditions.find({ "Programmed" })
if not (status.conditions or status.listeners) then
  return verdict.waiting()
end

local message = programmed and conditions.explain(programmed) or "Nothing is refused"
return gateway.trouble()
  or gateway.first(object.table("status.listeners"), "Listener", "name", gateway.trouble)
  or generation.remark(verdict.healthy(message), programmed)
