-- `os` and `math.random`, both the same on every run: the clock stands at `now`, and the seed is fixed.

local host, defined = ...
local expect, expect_integer = defined.expect, defined.expect_integer

local function in_calendar(result)
  return result or error("the time is out of range", 0)
end

local function seconds_at(fields, reads_text)
  local function field(name, default)
    local value = rawget(fields, name)
    local number = (reads_text or type(value) == "number") and tonumber(value)
    return number and expect_integer(number, 1, "time") or default
  end
  local date_and_time = {
    field("year", -1), field("month", -1), field("day", -1), field("hour", 12), field("min", 0), field("sec", 0),
  }
  return in_calendar(host.seconds_at(date_and_time))
end

local function date(layout, seconds)
  local function field(letter)
    return letter == "%" and "%" or in_calendar(host.date_field(string.byte(letter), seconds))
  end
  local function number(letter)
    return tonumber(field(letter))
  end
  layout = defined.gsub(layout, "^!+", "")
  if string.sub(layout, 1, 2) ~= "*t" then
    return (defined.gsub(layout, "%%([%a%%])", field))
  end
  return {
    year = number("Y"), month = number("m"), day = number("d"), hour = number("H"), min = number("M"), sec = number("S"),
    wday = number("w") + 1, yday = 0, isdst = false,
  }
end

local function difftime(later, earlier)
  return expect_integer(later, 1, "difftime") - expect_integer(earlier, 2, "difftime")
end

local function processor_time()
  return 0
end

-- The global `os` of the open libraries is gopher-lua's. The one of `require("os")` is Argo CD's own: it has less, and
-- takes a field of a date that is text for an absent one.
function defined.new_os(now, is_global)
  return {
    time = function(...)
      local is_now = select("#", ...) == 0 or is_global and ... == nil
      return is_now and now or seconds_at(expect("table", (...), 1, "time"), is_global)
    end,
    date = function(...)
      local count, layout, seconds = select("#", ...), ...
      layout = count < 1 and "%c" or defined.expect_text(layout, 1, "date")
      return date(layout, count < 2 and now or expect_integer(seconds, 2, "date"))
    end,
    difftime = is_global and difftime or nil,
    clock = is_global and processor_time or nil,
  }
end

-- Returns `random` and `randomseed`, on the generator of Park and Miller.
function defined.new_random()
  local MULTIPLIER, MODULUS = 48271, 2147483647
  local state = MULTIPLIER
  local function random(low, high)
    state = state * MULTIPLIER % MODULUS
    if low == nil then
      return state / MODULUS
    elseif high == nil then
      low, high = 1, low
    end
    return low + math.floor(state / MODULUS * (high - low + 1))
  end
  local function randomseed(seed)
    state = expect_integer(seed, 1, "randomseed") % (MODULUS - 1) + 1
  end
  return random, randomseed
end
