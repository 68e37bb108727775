-- Text as in gopher-lua, whose `string.format` is Go's, on a pattern matcher that the time limit can stop.

local host, defined = ...
local select, type = select, type
local concat, format, max, min, sub = table.concat, string.format, math.max, math.min, string.sub
local expect_integer, expect_text = defined.expect_integer, defined.expect_text

-- Lua's own `tostring` of a table or a function shows an address, which differs from run to run.
local addresses, address_count

function defined.forget_addresses()
  addresses, address_count = nil, 0
end

local function to_text(value)
  local kind = type(value)
  if kind == "number" then
    return host.number_text(value)
  end
  local private = kind == "table" and getmetatable(value)
  if kind == "string" or kind == "boolean" or kind == "nil" or private and private.__tostring then
    return tostring(value)
  end
  addresses = addresses or {}
  if not addresses[value] then
    address_count = address_count + 1
    addresses[value] = format("%s: 0x%08x", kind, address_count)
  end
  return addresses[value]
end

function defined.tostring(...)
  return to_text((defined.expect_any("tostring", ...)))
end

local function checked(first, ...)
  if first == false then
    error((...), 0)
  end
  return first, ...
end

local function search(subject, pattern, from)
  return checked(host.find(subject, pattern, from))
end

-- The captures of what `search` found, or else the whole match. No match gives no value at all, not even nil.
local function captures(subject, first, last, ...)
  if first == nil then
    return
  elseif select("#", ...) == 0 then
    return sub(subject, first, last)
  end
  return ...
end

local function search_arguments(name, subject, pattern, from)
  subject, pattern = expect_text(subject, 1, name), expect_text(pattern, 2, name)
  if from == nil then
    return subject, pattern, 1
  end
  from = expect_integer(from, 3, name)
  return subject, pattern, min(max(from < 0 and #subject + from + 1 or from, 1), #subject + 2)
end

function defined.find(subject, pattern, from, plain)
  subject, pattern, from = search_arguments("find", subject, pattern, from)
  if pattern == "" then
    return 1, 0
  elseif not plain then
    return search(subject, pattern, from)
  end
  local first = host.find_plain(subject, pattern, from)
  if first == nil then
    return nil
  end
  return first, first + #pattern - 1
end

function defined.match(subject, pattern, from)
  subject, pattern, from = search_arguments("match", subject, pattern, from)
  return captures(subject, search(subject, pattern, from))
end

-- An iterator over what `search` finds, match after match.
local function matches(subject, pattern)
  local from, is_anchored = 1, sub(pattern, 1, 1) == "^"
  local function advance(first, last, ...)
    from = (first == nil or is_anchored) and #subject + 2 or (last < first and first or last) + 1
    return first, last, ...
  end
  return function()
    return advance(search(subject, pattern, from))
  end
end

function defined.gmatch(subject, pattern)
  subject, pattern = search_arguments("gmatch", subject, pattern)
  local next_match, state = matches(subject, pattern), {}
  search("", pattern, 1)
  -- The iterator needs its state, so it cannot be called by hand without it.
  return function(given)
    if given ~= state then
      error("bad argument #1 to the iterator of 'gmatch' (userdata expected, got " .. type(given) .. ")", 0)
    end
    return captures(subject, next_match())
  end, state
end

-- Replaces up to `limit` matches by what `replace` makes of each one's positions and captures.
local function substitute(subject, pattern, replace, limit)
  local pieces, copied, count = {}, 0, 0
  local function take(first, last, ...)
    if first == nil then
      return false
    end
    local replacement = replace(first, last, ...)
    if replacement then
      pieces[#pieces + 1] = sub(subject, copied + 1, first - 1)
      local is_text = type(replacement) == "string" or type(replacement) == "number"
      pieces[#pieces + 1] = is_text and to_text(replacement) or ""
      copied = last
    end
    return true
  end
  local next_match = matches(subject, pattern)
  while count ~= limit and take(next_match()) do
    count = count + 1
  end
  pieces[#pieces + 1] = sub(subject, copied + 1)
  return concat(pieces), count
end

-- `template` with `%0` to `%9` filled in. Any other escape but `%%` stays as it is written.
local function expand(template, whole, ...)
  local captured = { [0] = whole, ... }
  return (substitute(template, "%%([%d%%])", function(_, _, escaped)
    return escaped == "%" and "%" or captured[tonumber(escaped)] or error("invalid capture index", 0)
  end))
end

local function replacer(subject, replacement)
  if type(replacement) == "function" then
    return function(...) return replacement(captures(subject, ...)) end
  elseif type(replacement) == "table" then
    return function(...) return replacement[captures(subject, ...)] end
  end
  local template = defined.expect("string", replacement, 3, "gsub")
  if not host.find_plain(template, "%", 1) then
    return function() return template end
  end
  return function(first, last, ...)
    return expand(template, sub(subject, first, last), captures(subject, first, last, ...))
  end
end

function defined.gsub(subject, pattern, replacement, limit)
  subject, pattern = search_arguments("gsub", subject, pattern)
  limit = limit and expect_integer(limit, 4, "gsub")
  -- A limit of 0 holds only if nothing matches at the very start.
  if limit == 0 and search(subject, pattern, 1) == 1 then
    limit = nil
  end
  return substitute(subject, pattern, replacer(subject, replacement), limit)
end

local QUOTED = { ['"'] = '\\"', ["\\"] = "\\\\", ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t" }
local NUMERIC_VERBS = { c = "d", d = "d", i = "d", o = "d", x = "d", X = "d", e = "f", E = "f", f = "f", g = "f", G = "f" }

-- Go's formatting never fails: what does not suit its verb is printed as text.
local function format_value(flags, verb, value)
  local wanted = type(value) == "number" and NUMERIC_VERBS[verb]
  if type(value) == "string" and (verb == "d" or verb == "i") and not tonumber(value) then
    return format("%" .. flags .. "d", 0)
  elseif type(value) == "string" and NUMERIC_VERBS[verb] == "f" then
    return "%!" .. verb .. "(string=" .. format("%" .. flags .. "s", value) .. ")"
  elseif wanted then
    return format("%" .. flags .. verb, wanted == "d" and math.modf(value) or value)
  elseif verb == "q" then
    return '"' .. defined.gsub(to_text(value), '["\\\n\r\t]', QUOTED) .. '"'
  end
  return flags == "" and to_text(value) or format("%" .. flags .. "s", to_text(value))
end

function defined.format(template, ...)
  local values, given, used = { ... }, select("#", ...), 0
  return (substitute(expect_text(template, 1, "format"), "%%([-+ #%d.]*)([%a%%])", function(_, _, flags, verb)
    if verb == "%" then
      return "%"
    end
    used = used + 1
    return used > given and "%!" .. verb .. "(MISSING)" or format_value(flags, verb, values[used])
  end))
end

-- By doubling: the engine's own loops once for each repetition, even of nothing, and cannot be stopped.
function defined.rep(text, times)
  text, times = expect_text(text, 1, "rep"), expect_integer(times, 2, "rep")
  local result = ""
  while times >= 1 do
    result = times % 2 == 1 and result .. text or result
    times = math.floor(times / 2)
    text = times >= 1 and text .. text or text
  end
  return result
end

function defined.sub(text, first, last)
  last = last == nil and -1 or expect_integer(last, 3, "sub")
  return sub(expect_text(text, 1, "sub"), expect_integer(first, 2, "sub"), last)
end

-- With no position it gives every byte, not only the first.
function defined.byte(text, ...)
  local first, last = ...
  first = first == nil and 1 or expect_integer(first, 2, "byte")
  last = select("#", ...) == 1 and first or last == nil and -1 or expect_integer(last, 3, "byte")
  return string.byte(expect_text(text, 1, "byte"), first, last)
end

function defined.lower(text)
  return host.with_case(expect_text(text, 1, "lower"), false)
end

function defined.upper(text)
  return host.with_case(expect_text(text, 1, "upper"), true)
end

-- Without a decimal point gopher-lua reads an integer of 64 bits, so a hash such as "12e45" is no number.
function defined.tonumber(...)
  local value, base = defined.expect_any("tonumber", ...)
  if type(value) ~= "string" then
    return type(value) == "number" and value or nil
  elseif search(value, "[\r\v\f]", 1) then
    return nil
  elseif host.find_plain(value, ".", 1) then
    return tonumber(value)
  end
  local is_hexadecimal = base == nil and search(value, "^%s*0[xX]%x+%s*$", 1)
  local number = is_hexadecimal and tonumber(value) or tonumber(value, base or 10)
  return number and math.abs(number) <= 2 ^ 63 and number or nil
end
