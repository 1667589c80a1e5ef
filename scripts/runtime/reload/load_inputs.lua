-- What a `load` could have read, and whether an edit has changed any of it. In doubt, it has.
local script = require "host.script"
local assets = require "runtime.game.assets"
local library = require "runtime.game.library"
local modules = require "runtime.game.modules"
local run = require "runtime.game.run"
local mods = require "runtime.mods.active"
local bytecode = require "runtime.reload.bytecode"
local Image = require "runtime.reload.image"

local load_inputs = {}

---@class graze.LoadInputs
---@field positions table<string, true> Where the functions stand that it ran.
---@field has_required boolean? Whether it may have read any module.
---@field has_asked_setting boolean?
---@field has_read_media boolean? Such as the size of an image.
---@field is_partial boolean? Whether it may use more than this.

---@return table<function, true>
function load_inputs.new_trace()
  return setmetatable({}, { __mode = "k" })
end

---@param closure function
---@return string
local function position_of(closure)
  local info = debug.getinfo(closure, "S")
  return ("%s:%d-%d"):format(info.source, info.linedefined, info.lastlinedefined)
end

---@param closure function
---@return boolean
local function is_in_an_image(closure)
  local is_found = run.program.image.functions[closure]
  for _, mod in ipairs(mods.list) do
    is_found = is_found or mod.program.image.functions[closure]
  end
  return is_found or false
end

---@param inputs graze.LoadInputs
---@param trace table<function, true>
---@param first_serial integer What was made after this, `load` made.
function load_inputs.add(inputs, trace, first_serial)
  for closure in next, trace do
    if is_in_an_image(closure) then
      inputs.positions[position_of(closure)] = true
    elseif Image.source_of(closure) and script.origin(closure) <= first_serial then
      inputs.is_partial = true
    end
  end
  inputs.has_required = inputs.has_required or trace[modules.require]
  inputs.has_asked_setting = inputs.has_asked_setting or trace[library.setting]
  inputs.has_read_media = inputs.has_read_media or trace[assets.locate]
end

---For the inputs of a trial, which may have loaded a module that this game has not.
---@param inputs graze.LoadInputs
function load_inputs.check_known(inputs)
  for position in next, inputs.positions do
    local source = position:match "^(.*):"
    local is_known = run.program.sources[source]
    for _, mod in ipairs(mods.list) do
      is_known = is_known or mod.program.sources[source]
    end
    inputs.is_partial = inputs.is_partial or not is_known
  end
end

---@param entries table
---@return integer
local function size_of(entries)
  local size = 0
  for _ in next, entries do
    size = size + 1
  end
  return size
end

---For a function of another program's, such as one that a mod exports.
---@param successions graze.Succession[]
---@param before any
---@param after any
---@return boolean
local function is_succeeded_by(successions, before, after)
  for _, succession in ipairs(successions) do
    if succession.old.functions[before] and after ~= nil then
      return rawequal(succession.selves[before], after)
    end
  end
  return false
end

---Whether two definitions hold the same data, and the same functions by name.
---@param succession graze.Succession
---@param successions graze.Succession[]
---@param pending table[] Pairs of values; used up.
---@return boolean
local function same_data(succession, successions, pending)
  local old, new, selves, compared = succession.old, succession.fresh, succession.selves, {}
  while #pending > 0 do
    local before, after = table.unpack(table.remove(pending), 1, 2)
    local entries = old.copies[before]
    if entries or old.functions[before] then
      if after == nil or not rawequal(selves[before], after) then
        return false
      elseif entries and not compared[before] then
        compared[before] = true
        if size_of(entries) ~= size_of(new.copies[after]) then
          return false
        end
        pending[#pending + 1] = { old.metatables[before], new.metatables[after] }
        for key, value in next, entries do
          pending[#pending + 1] = { value, new.copies[after][selves[key] or key] }
        end
      end
    elseif
      not Image.same(old:identity(before), new:identity(after))
        and not is_succeeded_by(successions, before, after)
      or type(before) == "number" and math.type(before) ~= math.type(after)
    then
      return false
    end
  end
  return true
end

---What `load` can read without a variable of its own.
---@param inputs graze.LoadInputs
---@param succession graze.Succession
---@return table[] # Pairs of values.
local function shared_data(inputs, succession)
  local old, new, pending = succession.old, succession.fresh, {}
  local is_mod = succession.older.owner ~= 0
  for _, image in ipairs { old, new } do
    for key in next, image.globals do
      pending[#pending + 1] = { old.globals[key], new.globals[key] }
    end
    for name in next, image.modules do
      local before, after, mark = old.modules[name], new.modules[name], name:sub(1, 1)
      if mark ~= Image.MAIN then
        local is_read = mark == Image.PATCH or inputs.has_required or is_mod
        pending[#pending + 1] = is_read and { before, after } or nil
      elseif inputs.has_asked_setting and old.copies[before] and new.copies[after] then
        pending[#pending + 1] = { old.copies[before].settings, new.copies[after].settings }
      end
    end
  end
  return pending
end

---What an edit did to these inputs, which are moved on to the new code.
---@param inputs graze.LoadInputs
---@param succession graze.Succession
---@param successions graze.Succession[] All of this edit's.
---@return "code"|"data"|nil
function load_inputs.compare(inputs, succession, successions)
  local old, new, pending = succession.old, succession.fresh, shared_data(inputs, succession)
  -- A scene that has been entered twice may have two closures at a position, and one with no self.
  local is_paired, moved, effect = {}, {}, nil
  for closure in next, old.functions do
    local position, successor = position_of(closure), succession.selves[closure]
    if inputs.positions[position] and not successor then
      is_paired[position] = is_paired[position] or false
    elseif inputs.positions[position] then
      is_paired[position], moved[position_of(successor)] = true, true
      effect = not bytecode.same(closure, successor) and "code" or effect
      for index in Image.upvalues(closure) do
        local cell = not effect and old:cell_at(closure, index)
        pending[#pending + 1] = cell and { cell.value, (new:cell_at(successor, index) or {}).value }
          or nil
      end
    end
  end
  for position, has_self in next, is_paired do
    inputs.positions[position], effect = nil, not has_self and "code" or effect
  end
  for position in next, moved do
    inputs.positions[position] = true
  end
  if effect then
    return effect
  end
  return (inputs.is_partial or not same_data(succession, successions, pending)) and "data" or nil
end

return load_inputs
