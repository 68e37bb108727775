local gateway = require("driftcheck.gateway")
local object = require("driftcheck.object")

-- Controllers leave behind the entry of a parent that a route no longer names, so outdated entries do not count.
local current, lagging = {}, nil
for _, parent in ipairs(object.table("status.parents")) do
  local waiting = gateway.outdated(parent)
  if waiting then
    lagging = waiting
  else
    current[#current + 1] = parent
  end
end
return #current == 0 and lagging or gateway.route(current)
