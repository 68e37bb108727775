-- Everything that can catch an error, made unable to catch a limit; and the checks of arguments.

local host, defined = ...
local error, load, pcall, type = error, load, pcall, type
local create, resume, sub = coroutine.create, coroutine.resume, string.sub

-- Passes on what a protected call returned, unless a limit ended it. Errors from the host are userdata.
local function settle(succeeded, ...)
  if not succeeded then
    host.check_time()
    local cause = ...
    if cause == host.OUT_OF_MEMORY or type(cause) == "userdata" then
      error(cause, 0)
    end
  end
  return succeeded, ...
end

local function refuse_argument(position, name, wanted, value)
  error("bad argument #" .. position .. " to '" .. name .. "' (" .. wanted .. " expected, got " .. type(value) .. ")", 0)
end

function defined.expect(wanted, value, position, name)
  if type(value) ~= wanted then
    refuse_argument(position, name, wanted, value)
  end
  return value
end

function defined.expect_text(value, position, name)
  if type(value) == "string" then
    return value
  end
  return type(value) == "number" and host.number_text(value) or refuse_argument(position, name, "string", value)
end

-- Unlike Lua's own functions, gopher-lua's take no text for a whole number.
function defined.expect_integer(value, position, name)
  if type(value) ~= "number" or value ~= value then
    refuse_argument(position, name, "number", value)
  end
  return (math.modf(value))
end

-- A nil that is passed differs from no argument, which is what a failed `string.match` passes on.
function defined.expect_any(name, ...)
  if select("#", ...) == 0 then
    error("bad argument #1 to '" .. name .. "' (value expected)", 0)
  end
  return ...
end

function defined.pcall(...)
  return settle(pcall(...))
end

local function handle(handler, succeeded, ...)
  if succeeded then
    return true, ...
  end
  return false, (select(2, settle(pcall(handler, (...)))))
end

-- The engine would run the handler inside the hook that raised a time-out, where nothing can interrupt it.
function defined.xpcall(body, handler)
  return handle(handler, settle(pcall(body)))
end

function defined.resume(...)
  return settle(resume(...))
end

local function results_or_error(succeeded, ...)
  if not succeeded then
    error((...), 0)
  end
  return ...
end

function defined.wrap(body)
  local thread = create(body)
  return function(...)
    return results_or_error(settle(resume(thread, ...)))
  end
end

-- Compiles text, never a binary chunk. It is fed in pieces so that the time limit holds for the compiler too.
function defined.compile(text, name, globals)
  local PIECE, done = 1024, 0
  local function next_piece()
    host.check_time()
    done = done + PIECE
    return sub(text, done - PIECE + 1, done)
  end
  local chunk, cause = load(next_piece, "=" .. name, "t", globals)
  settle(chunk, cause)
  return chunk, cause
end
