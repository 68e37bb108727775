-- Follows a list of functions named `cases`. The message holds a line for each: what it returns, or `error`.

local function describe(finished, ...)
  local texts = {}
  for index = 1, finished and select("#", ...) or 0 do
    texts[index] = tostring((select(index, ...)))
  end
  return finished and "(" .. table.concat(texts, ", ") .. ")" or "error"
end

local lines = {}
for index, case in ipairs(cases) do
  lines[index] = describe(pcall(case))
end
return { status = "Healthy", message = table.concat(lines, "\n") }
