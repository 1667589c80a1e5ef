-- Runs a scene's `load`, and sums up what it built and what it used.
local script = require "host.script"
local camera_state = require "runtime.game.camera_state"
local sound_state = require "runtime.game.sound_state"
local checksum = require "runtime.game.checksum"
local run = require "runtime.game.run"
local mods = require "runtime.mods.active"
local claims = require "runtime.reload.claims"
local load_inputs = require "runtime.reload.load_inputs"
local shallow_copy = require "runtime.util.shallow_copy"

local load_result = {}

---Plain data, so that two Lua states can compare theirs.
---@class graze.LoadResult
---@field scene integer The checksum after the scene's own `load`.
---@field all integer? And after the mods'.
---@field mods string Which mods those were.
---@field uses_userdata boolean Whether it took up a shape or a world that a file defines.
---@field inputs graze.LoadInputs

local library_names = {}
for name, library in pairs { math = math, string = string, table = table } do
  for key, value in pairs(library) do
    library_names[value] = name .. "." .. key
  end
end

local function_names = setmetatable({}, { __mode = "k" })

---@param code function|table
---@return string?
local function name_of(code)
  local image = assert(run.program.image)
  if image.functions[code] and not function_names[code] then
    -- The first path to it may be an alias.
    function_names[code] = image.names[code]
      .. " "
      .. (
        run.program:name_of(code --[[@as function]]) or ""
      )
  end
  local is_named = image.classes[code] or code == run.scene.settings
  return is_named and image.names[code] or function_names[code] or library_names[code]
end

---What there is outside `state` for a `load` to set, by label.
---@param trace table<function, true>
---@return table<string, any>
local function surroundings(trace)
  claims.find(run.program, trace)
  local parts = claims.built(run.program)
  parts["\0camera"] = { camera_state.view() }
  parts["\0volume"], parts["\0music"], parts["\0loops"] = sound_state.wish()
  return parts
end

---@class graze.BeforeLoad
---@field globals table
---@field sums table<string, integer> Of the surroundings.

---@param before graze.BeforeLoad
---@param trace table<function, true>
---@return graze.LoadResult
local function sum_up_scene(before, trace)
  local program, globals, parts = run.program, {}, surroundings(trace)
  for key, value in next, _G do
    if before.globals[key] == nil and not (program.foreign[key] or program.defined[_G][key]) then
      globals[key] = value
    end
  end
  -- What the play of an earlier scene left behind is none of this load's doing.
  for label, sum in next, before.sums do
    parts[label] = checksum(parts[label], name_of) ~= sum and parts[label] or nil
  end
  local sum, _, held = checksum({ run.state, globals, parts }, name_of)
  local result = { scene = sum, mods = "", uses_userdata = false }
  for object in next, program.image.sums do
    result.uses_userdata = result.uses_userdata or held[object] ~= nil
  end
  return result
end

---@param run_load fun(after_scene: fun())
---@return graze.LoadResult
function load_result.measure(run_load)
  local before, trace = { globals = shallow_copy(_G), sums = {} }, load_inputs.new_trace()
  for label, part in next, surroundings {} do
    before.sums[label] = checksum(part, name_of)
  end
  local result ---@type graze.LoadResult
  local first_serial = script.origin()
  script.trace(trace)
  run_load(function()
    script.trace(nil)
    result = sum_up_scene(before, trace)
    script.trace(trace)
  end)
  script.trace(nil)
  for _, mod in ipairs(mods.list) do
    claims.find(mod.program, trace)
    result.mods = result.mods .. mod.name .. "\0"
  end
  result.all = #mods.list > 0 and checksum(run.state) or nil
  result.inputs = { positions = {} }
  load_inputs.add(result.inputs, trace, first_serial)
  return result
end

---@param a graze.LoadResult
---@param b graze.LoadResult
---@return boolean
function load_result.same(a, b)
  return a.scene == b.scene and (a.mods ~= b.mods or a.all == b.all)
end

return load_result
