-- What a check returns. Each constructor takes messages from best to last resort, and uses the first that says something.

local function constructor(status)
  return function(...)
    for position = 1, select("#", ...) do
      local message = select(position, ...)
      if type(message) == "string" and message ~= "" then
        return { status = status, message = message }
      end
    end
    return { status = status, message = obj.kind .. " is " .. status:lower() }
  end
end

return {
  healthy = constructor("Healthy"),
  suspended = constructor("Suspended"),
  progressing = constructor("Progressing"),
  degraded = constructor("Degraded"),
  unknown = constructor("Unknown"),
}
