-- Reads the object under test. A field of the wrong type raises an error, which makes the health Unknown.

local object = {}

-- Each path is split once, since a pattern costs far more than a look-up.
local keys_by_path = {}

local function keys_of(path)
  if not keys_by_path[path] then
    local keys, from = {}, 1
    while from <= #path do
      local dot = path:find(".", from, true) or #path + 1
      keys[#keys + 1], from = path:sub(from, dot - 1), dot + 1
    end
    keys_by_path[path] = keys
  end
  return keys_by_path[path]
end

-- The value at a dotted path from `root` (by default the object), or nil where it is absent.
local function read(path, expected, root)
  local value = root or obj
  for _, key in ipairs(keys_of(path)) do
    if type(value) ~= "table" then
      error(path .. " cannot be read: it lies in a " .. type(value), 0)
    end
    value = value[key]
    if value == nil then
      return nil
    end
  end
  if type(value) ~= expected then
    error(path .. " is a " .. type(value) .. ", not a " .. expected, 0)
  end
  return value
end

-- A map or a list; empty where it is absent.
function object.table(path, root)
  return read(path, "table", root) or {}
end

-- Nil where it is absent or empty.
function object.text(path, root)
  local text = read(path, "string", root)
  return text ~= "" and text or nil
end

function object.number(path, root)
  return read(path, "number", root)
end

-- Controllers leave out a count of zero.
function object.count(path, root)
  return object.number(path, root) or 0
end

function object.flag(path, root)
  return read(path, "boolean", root)
end

function object.annotation(name)
  return object.table("metadata.annotations")[name]
end

return object
