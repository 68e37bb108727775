-- One run: new globals, which hold all that a script can reach, and the script called on them.
--
-- Every table in them is made here anew, so whatever a script changes is gone before the next object.

local host, defined = ...
local string_metatable = getmetatable("")
local compiled = {}

local function print(...)
  local texts = { ... }
  for index = 1, select("#", ...) do
    texts[index] = defined.tostring(texts[index])
  end
  host.print(table.concat(texts, "\t"))
end

-- Collecting on demand could take seconds that no hook sees.
local function collectgarbage() end

local function log10(number)
  return math.log(number, 10)
end

local function log(number)
  return math.log(number)
end

local function modulo(dividend, divisor)
  return dividend % divisor
end

local LARGEST_NUMBER = 1.7976931348623157e308

local function basic_globals(object)
  return {
    _VERSION = "Lua 5.1", obj = object, actionParams = {},
    assert = assert, collectgarbage = collectgarbage, error = error, getmetatable = defined.getmetatable,
    ipairs = ipairs, next = defined.new_next(), pairs = defined.pairs, pcall = defined.pcall, print = print,
    rawequal = rawequal, rawget = rawget, rawset = defined.rawset, select = select, setmetatable = defined.setmetatable,
    tonumber = defined.tonumber, tostring = defined.tostring, type = type, unpack = defined.unpack,
    xpcall = defined.xpcall,
    table = {
      concat = defined.concat, getn = defined.getn, insert = defined.insert, maxn = defined.getn,
      remove = defined.remove, sort = defined.sort,
    },
  }
end

local function add_open_libraries(globals, os)
  local math, random, randomseed = math, defined.new_random()
  globals.os = os
  globals.string = {
    byte = defined.byte, char = string.char, find = defined.find, format = defined.format, gfind = defined.gmatch,
    gmatch = defined.gmatch, gsub = defined.gsub, len = string.len, lower = defined.lower, match = defined.match,
    rep = defined.rep, reverse = string.reverse, sub = defined.sub, upper = defined.upper,
  }
  globals.math = {
    abs = math.abs, acos = math.acos, asin = math.asin, atan = math.atan, atan2 = math.atan2, ceil = math.ceil,
    cos = math.cos, cosh = math.cosh, deg = math.deg, exp = math.exp, floor = math.floor, fmod = math.fmod,
    frexp = math.frexp, huge = LARGEST_NUMBER, ldexp = math.ldexp, log = log, log10 = log10, max = math.max,
    min = math.min, mod = modulo, modf = math.modf, pi = math.pi, pow = math.pow, rad = math.rad, random = random,
    randomseed = randomseed, sin = math.sin, sinh = math.sinh, sqrt = math.sqrt, tan = math.tan, tanh = math.tanh,
  }
  globals.coroutine = {
    create = coroutine.create, resume = defined.resume, running = coroutine.running, status = coroutine.status,
    wrap = defined.wrap, yield = coroutine.yield,
  }
end

-- Calls the module of this name, or for nil the script.
local function call_chunk(module, globals)
  local id = host.chunk_id(module) or error("module '" .. module .. "' not found", 0)
  if not compiled[id] then
    local chunk, cause = defined.compile(host.chunk_text(module), module or host.SCRIPT_NAME, {})
    compiled[id] = chunk or error(cause, 0)
  end
  return compiled[id](globals, defined.ordered)
end

local function add_loaders(globals, os, release)
  local loaded = {
    _G = globals, coroutine = globals.coroutine, math = globals.math, os = os, string = globals.string,
    table = globals.table,
  }
  globals._G, globals.package = globals, { loaded = loaded }
  local function load_text(text)
    return defined.compile(text, "loaded text", globals)
  end
  function globals.require(name)
    if name == "driftcheck.release" then
      return release
    elseif not loaded[defined.expect("string", name, 1, "require")] then
      loaded[name] = call_chunk(name, globals) or true
    end
    return loaded[name]
  end
  function globals.loadstring(text)
    return load_text(defined.expect("string", text, 1, "loadstring"))
  end
  function globals.load(reader)
    local pieces = {}
    for piece in defined.expect("function", reader, 1, "load") do
      if piece == "" then
        break
      end
      pieces[#pieces + 1] = piece
    end
    return load_text(table.concat(pieces))
  end
end

-- Of several results Argo CD takes the last.
local function with_last_result(succeeded, ...)
  return succeeded, (select(math.max(select("#", ...), 1), ...))
end

-- Returns true and the script's result, or false and its error.
function defined.run(object, open_libraries, now, major, minor)
  local os = defined.new_os(now, false)
  local globals = basic_globals(object)
  if open_libraries then
    add_open_libraries(globals, defined.new_os(now, true))
  end
  add_loaders(globals, os, { major = major, minor = minor })
  string_metatable.__index = globals.string
  defined.forget_addresses()
  return with_last_result(xpcall(call_chunk, host.locate, nil, globals))
end
