local conditions = require("driftcheck.conditions")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

local status = object.table("status")
if not obj.status or status.uid == "" then
  return verdict.waiting()
elseif object.flag("status.NoMatchingInstances") then
  return verdict.degraded("No Grafana instance matches its selector")
end
local failure = conditions.find({ conditions.ANY, "False" })
local remark = object.text("status.lastMessage") or failure and conditions.explain(failure)
return verdict.healthy("A Grafana instance matches its selector" .. (remark and ", but: " .. remark or ""))
