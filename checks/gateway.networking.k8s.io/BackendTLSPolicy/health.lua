local gateway = require("driftcheck.gateway")
local object = require("driftcheck.object")
local verdict = require("driftcheck.verdict")

return gateway.worst(object.table("status.ancestors"), "Ancestor", "ancestorRef.name") or verdict.waiting()
