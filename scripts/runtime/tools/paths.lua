-- Names for the values in a game, such as `state.foes[2].hp` or `state.world#7.x` (the shape whose
-- id is 7). A path is data, and never runs: a stranger's recording may hold any.
local digest = require "host.digest"
local key_order = require "host.key_order"
local objects = require "runtime.game.userdata_kinds"
local run = require "runtime.game.run_state"
local cells = require "runtime.reload.cells"
local fields = require "runtime.tools.fields"
local show = require "runtime.tools.show"

local paths = {}

local MAX_SEARCHED = 20000

local inspection = debug.getregistry()["graze.inspection"]

local newest_world = 0

---The worlds that only the record of what `load` built keeps alive.
---@type table<graze.World, true>
local abandoned = {}

local function find_abandoned()
  local roots, built = { { run.baseline.root } }, run.baseline.loaded
  abandoned = setmetatable({}, { __mode = "k" })
  for _, world in next, inspection.worlds do
    abandoned[world] = built[world] and true
  end
  for object in next, built do
    roots[#roots + 1] = cells.names[object] and { (object()) } or nil
  end
  digest(roots, {}, function(object)
    abandoned[object] = nil
  end)
end

---@return graze.World[] # In the order of their making.
function paths.worlds()
  local numbers = key_order.keys(inspection.worlds)
  -- A new world often replaces an old one, which is listed until it is collected.
  if #numbers > 1 and numbers[#numbers] ~= newest_world then
    newest_world = numbers[#numbers]
    collectgarbage()
    if run.baseline then
      find_abandoned()
    end
  end
  -- A reload leaves the world that stays listed under its stand-in's number too.
  local all, is_listed = {}, {}
  for _, world in pairs(inspection.worlds) do
    all[#all + 1], is_listed[world] =
      not (is_listed[world] or abandoned[world]) and world or nil, true
  end
  return all
end

---@param text string
---@return string
local function quote(text)
  return '"'
    .. text:gsub('[%c"\\\x80-\xff]', function(byte)
      return ("\\%03d"):format(byte:byte())
    end)
    .. '"'
end

---@param value number|string|boolean
---@return string
function paths.literal(value)
  if math.type(value) == "float" then
    local text = tostring(value)
    return tonumber(text) == value and text or ("%.17g"):format(value):gsub("^%-?%d+$", "%0.0")
  end
  return type(value) == "string" and quote(value) or tostring(value)
end

---@param text string
---@return number|string|boolean|nil
function paths.read_literal(text)
  if text == "true" or text == "false" then
    return text == "true"
  end
  local quoted = text:match '^"([^"]*)"$'
  return tonumber(text)
    or quoted
      and (quoted:gsub("\\(%d%d%d)", function(digits)
        return string.char(tonumber(digits) % 256)
      end))
end

---@param path string
---@param key any
---@param rank integer The key's place in order, which names one that is an object.
---@return string
function paths.join(path, key, rank)
  if show.is_name(key) then
    return path .. "." .. key
  end
  local is_plain = type(key) == "string" or type(key) == "number" or type(key) == "boolean"
  return ("%s[%s]"):format(path, is_plain and paths.literal(key) or "@" .. rank)
end

---@param world any
---@param id integer?
---@return graze.Shape?
local function shape_by_id(world, id)
  for _, shape in ipairs(objects.is_world(world) and world:shapes() or {}) do
    if shape.id == id then
      return shape
    end
  end
end

---@param path string
---@return any value
---@return any holder
---@return any key
---@return string? rest What follows the path.
function paths.follow(path)
  local name, at = path:match "^(%a+)()"
  local value = name == "state" and run.state or name == "worlds" and paths.worlds() or nil
  local holder, key
  while value ~= nil do
    local step, after = path:match("^%.([%a_][%w_]*)()", at)
    local id, after_id = path:match("^#(%d+)()", at)
    local inside, after_index = path:match('^%[("[^"]*")%]()', at)
    if not inside then
      inside, after_index = path:match("^%[([^%]]+)%]()", at)
    end
    if inside and type(value) == "table" then
      local rank = math.tointeger(tonumber(inside:match "^@(%d%d?%d?%d?)$"))
      step, after =
        rank and fields.keys(value, rank)[rank] or paths.read_literal(inside), after_index
    end
    if id then
      value, holder, key, at = shape_by_id(value, tonumber(id)), nil, nil, after_id
    elseif step ~= nil then
      value, holder, key, at = fields.get(value, step), value, step, after
    else
      break
    end
  end
  return value, holder, key, at and path:sub(at)
end

---@param wanted any
---@return string? # Its shortest path, if it lies near the top of `state`.
function paths.find(wanted)
  local queue, found, budget = { run.state }, { [run.state] = "state" }, MAX_SEARCHED
  for _, holder in ipairs(queue) do
    for rank, key in ipairs((fields.keys(holder, 2000))) do
      local value = rawget(holder, key)
      budget = budget - 1
      if rawequal(value, wanted) then
        return paths.join(found[holder], key, rank)
      elseif budget < 0 then
        return nil
      elseif type(value) == "table" and not found[value] then
        queue[#queue + 1], found[value] = value, paths.join(found[holder], key, rank)
      end
    end
  end
end

---A path that keeps to this shape, even if lists are reordered.
---@param shape graze.Shape
---@return string?
function paths.of_shape(shape)
  for i, world in ipairs(paths.worlds()) do
    if world:has(shape) then
      return ("%s#%d"):format(paths.find(world) or ("worlds[%d]"):format(i), shape.id)
    end
  end
  return paths.find(shape)
end

return paths
