-- Tables as in gopher-lua: keys in insertion order, lists with gaps, a stable sort, no finalizers and no weak references.
--
-- The engine's metatable of a script's table is always private to this file. It may hold `rank`, which numbers the
-- table's keys as they arrive; `size`, the last position that was ever assigned; and `declared`, the metatable that the
-- script set and sees.

local _, defined = ...
local getmetatable, next, rawget, rawset, setmetatable, type = getmetatable, next, rawget, rawset, setmetatable, type
local expect, floor, max, min = defined.expect, math.floor, math.max, math.min

-- Not `__gc`, which runs where nothing can interrupt it, nor `__mode`, which makes one collection take minutes.
local EVENTS = {
  "__add", "__call", "__concat", "__div", "__eq", "__index", "__le", "__len", "__lt", "__mod", "__mul", "__newindex",
  "__pow", "__sub", "__tostring", "__unm",
}

local function is_position(key)
  return type(key) == "number" and key >= 1 and key % 1 == 0
end

-- gopher-lua keeps larger positions among the other keys.
local MAX_SIZE = 2 ^ 26 - 1

local function size_of(list)
  local private = getmetatable(list)
  return private and private.size or rawlen(list)
end

local function resize(list, size)
  local private = getmetatable(list)
  if private then
    private.size = size
  end
end

-- The last position that holds a value, whatever gaps come before it.
local function length_of(list)
  local length = size_of(list)
  while length > 0 and rawget(list, length) == nil do
    length = length - 1
  end
  return length
end

local function put(target, key, value)
  rawset(target, key, value)
  local private = getmetatable(target)
  if not private then
    return target
  elseif is_position(key) then
    private.size = key <= MAX_SIZE and max(private.size, key) or private.size
  elseif value ~= nil and not private.rank[key] then
    private.ranked = private.ranked + 1
    private.rank[key] = private.ranked
  end
  return target
end

function defined.rawset(target, key, value)
  return put(expect("table", target, 1, "rawset"), key, value)
end

-- Called on the table of every constructor, with the keys written in it. See dialect.rs.
function defined.ordered(target, keys)
  local rank, size = {}, 0
  for index = #keys, 1, -1 do
    rank[keys[index]] = index
  end
  for key in next, target do
    size = is_position(key) and key <= MAX_SIZE and max(size, key) or size
  end
  return setmetatable(target, { __newindex = put, __len = length_of, rank = rank, ranked = #keys, size = size })
end

function defined.getmetatable(value)
  local private = type(value) == "table" and getmetatable(value)
  local declared = private and private.declared or nil
  return declared and rawget(declared, "__metatable") or declared
end

-- For the idiom that sets `Class.__index` only after `setmetatable(instance, Class)`.
local function late_index(target, key)
  local index = rawget(getmetatable(target).declared, "__index")
  if type(index) == "function" then
    return index(target, key)
  end
  return index and index[key]
end

function defined.setmetatable(target, declared)
  local before = getmetatable(expect("table", target, 1, "setmetatable")) or { rank = {}, ranked = 0 }
  if before.declared and rawget(before.declared, "__metatable") ~= nil then
    error("cannot change a protected metatable", 0)
  end
  local private = { __newindex = put, __len = length_of, declared = declared, size = size_of(target) }
  private.rank, private.ranked = before.rank, before.ranked
  if declared ~= nil then
    expect("table", declared, 2, "setmetatable")
    private.__index = late_index
    for _, event in ipairs(EVENTS) do
      private[event] = rawget(declared, event) or private[event]
    end
  end
  return setmetatable(target, private)
end

local function ascending(a, b)
  return a < b
end

-- Go sorts up to twelve items by insertion, and messages can show how that orders ties.
local function sort_range(list, first, last, less)
  if last - first < 12 then
    for newest = first + 1, last do
      while newest > first and less(list[newest], list[newest - 1]) do
        list[newest], list[newest - 1], newest = list[newest - 1], list[newest], newest - 1
      end
    end
    return
  end
  local middle, left = floor((first + last) / 2), {}
  sort_range(list, first, middle, less)
  sort_range(list, middle + 1, last, less)
  for index = first, middle do
    left[index - first + 1] = list[index]
  end
  local from_left, from_right = 1, middle + 1
  while from_left <= middle - first + 1 do
    local place = from_left + from_right - middle + first - 2
    if from_right <= last and less(list[from_right], left[from_left]) then
      list[place], from_right = list[from_right], from_right + 1
    else
      list[place], from_left = left[from_left], from_left + 1
    end
  end
end

function defined.sort(list, ...)
  local less = select("#", ...) == 0 and ascending or expect("function", (...), 2, "sort")
  sort_range(list, 1, size_of(expect("table", list, 1, "sort")), less)
end

-- Positions first, then keys as they arrived, then those of unknown age, such as an object's, by their value.
local function keys_in_order(target)
  local private = getmetatable(target)
  local rank = private and private.rank or {}
  local keys, ranked, names, others = {}, {}, {}, {}
  for key in next, target do
    local group = is_position(key) and keys or rank[key] and ranked or type(key) == "string" and names or others
    group[#group + 1] = key
  end
  defined.sort(keys)
  defined.sort(ranked, function(a, b) return rank[a] < rank[b] end)
  table.sort(names)
  for _, group in ipairs({ ranked, names, others }) do
    for index = 1, #group do
      keys[#keys + 1] = group[index]
    end
  end
  return keys
end

-- The first of `keys` after `index` that `target` still has, with its value and its index.
local function entry_after(target, keys, index)
  for later = index + 1, #keys do
    local value = rawget(target, keys[later])
    if value ~= nil then
      return keys[later], value, later
    end
  end
end

function defined.pairs(target)
  local keys, index = keys_in_order(expect("table", target, 1, "pairs")), 0
  return function()
    local key, value, found = entry_after(target, keys, index)
    index = found or #keys
    return key, value
  end, target, nil
end

-- A new `next` for each run, as it remembers the order of the tables that are being walked.
function defined.new_next()
  local walks = {}
  return function(target, previous)
    local walk = walks[expect("table", target, 1, "next")]
    if previous == nil or not (walk and walk.index_of[previous]) then
      walk = { keys = keys_in_order(target), index_of = {} }
      for index, key in ipairs(walk.keys) do
        walk.index_of[key] = index
      end
    end
    local key, value = entry_after(target, walk.keys, previous == nil and 0 or walk.index_of[previous] or #walk.keys)
    walks[target] = key ~= nil and walk or nil
    return key, value
  end
end

function defined.getn(list)
  return length_of(expect("table", list, 1, "getn"))
end

function defined.unpack(list, first, last)
  return table.unpack(list, first, last or length_of(expect("table", list, 1, "unpack")))
end

-- Lua 5.2 refuses a position outside the list, and believes `__len`, which can make one call shift a billion items.
function defined.insert(list, ...)
  local size, count = size_of(expect("table", list, 1, "insert")), select("#", ...)
  if count == 0 then
    error("wrong number of arguments to 'insert'", 0)
  elseif count == 1 then
    if ... ~= nil then
      put(list, length_of(list) + 1, (...))
    end
    return
  end
  local position, value = ...
  position = defined.expect_integer(position, 2, "insert")
  for index = position >= 1 and size or position - 1, position, -1 do
    put(list, index + 1, rawget(list, index))
  end
  put(list, position, value)
end

function defined.remove(list, ...)
  local size = size_of(expect("table", list, 1, "remove"))
  local position = select("#", ...) == 0 and size or defined.expect_integer((...), 2, "remove")
  if size == 0 or position > size then
    return nil
  end
  position = position < 1 and size or position
  local removed = rawget(list, position)
  for index = position, size do
    rawset(list, index, rawget(list, index + 1))
  end
  resize(list, size - 1)
  return removed
end

function defined.concat(list, ...)
  local length, separator, first, last = length_of(expect("table", list, 1, "concat")), ...
  first = first == nil and 1 or defined.expect_integer(first, 3, "concat")
  if select("#", ...) == 2 and (first < 1 or first > length) then
    return ""
  end
  local texts = {}
  for index = max(min(first, length), 1), min(last or length, length) do
    local item = rawget(list, index)
    if type(item) ~= "string" and type(item) ~= "number" then
      error("invalid value (" .. type(item) .. ") at index " .. index .. " in table for 'concat'", 0)
    end
    texts[#texts + 1] = defined.expect_text(item)
  end
  return table.concat(texts, separator == nil and "" or expect("string", separator, 2, "concat"))
end
