-- Runs the console's lines and the inspector's changes, in the game's state.
local library = require "runtime.game.library"
local run = require "runtime.game.run_state"
local fields = require "runtime.tools.fields"
local locals = require "runtime.tools.locals"
local paths = require "runtime.tools.paths"
local show = require "runtime.tools.show"

local evaluate = {}

local MAX_COMPLETIONS = 2000

---The console's own variables.
local own = {}

---@return table<string, any>
local function in_scope()
  local names = { state = run.state, scene = run.scene, graze = library }
  for name, value in next, own do
    names[name] = value
  end
  local frames = (run.in_frame or run.is_loading or not run.state) and locals.frames or {}
  names.locals = frames[1] and frames
  for i = #frames, 1, -1 do
    for name, value in next, frames[i] do
      names[name] = value
    end
  end
  return names
end

local environment = setmetatable({}, {
  __index = function(_, name)
    local value = in_scope()[name]
    if value == nil then
      return rawget(_G, name)
    end
    return value
  end,
  __newindex = function(_, name, value)
    rawset(rawget(_G, name) ~= nil and _G or own, name, value)
  end,
})

---@param ok boolean
---@param ... any
---@return string
---@return boolean
local function answer(ok, ...)
  local values = table.pack(...)
  if not ok then
    return type(...) == "string" and (...):gsub("^console:1: ", "") or show.fully(...), false
  end
  for i = 1, values.n do
    values[i] = show.fully(values[i])
  end
  return table.concat(values, ", ", 1, values.n), true
end

---@param line string An expression or a statement.
---@return string answer
---@return boolean ok
function evaluate.console(line)
  local chunk, message = load("return " .. line, "=console", "t", environment)
  if not chunk then
    chunk, message = load(line, "=console", "t", environment)
  end
  if not chunk then
    return answer(false, message)
  end
  return answer(pcall(chunk))
end

---@param text string `PATH = LITERAL`. It changes only a value that is there, and is plain.
---@return string answer
---@return boolean ok
function evaluate.edit(text)
  local before, holder, key, rest = paths.follow(text)
  local value = paths.read_literal(rest and rest:match "^ = (.*)$" or "")
  if holder == nil or value == nil or type(before) ~= type(value) then
    return "cannot set " .. text, false
  end
  return answer(pcall(function()
    if type(holder) == "table" then
      rawset(holder, key, value)
    else
      holder[key] = value
    end
  end))
end

---@param value any
---@param names table<string, true>
local function add_names(value, names)
  for _ = 1, 8 do
    for _, key in ipairs(fields.can_open(value) and fields.keys(value, MAX_COMPLETIONS) or {}) do
      names[key] = show.is_name(key) or nil
    end
    if type(value) == "userdata" then
      for name in next, require("runtime.tools.signatures").methods_of(value) do
        names[name] = true
      end
    end
    value = rawget(debug.getmetatable(value) or {}, "__index")
    if type(value) ~= "table" then
      break
    end
  end
end

---The names that could end a line. Nothing is run to find them.
---@param line string
---@return string[] names
---@return string stem What has been typed of them.
function evaluate.complete(line)
  local chain = line:reverse():match("^[%w_.:%[%]]*"):reverse():gsub("^[^%a_]*", "")
  local owner, stem = chain:match "^(.*)[.:]([%w_]*)$"
  local names, found = {}, {}
  if owner then
    local value = environment[owner:match "^[%w_]*"]
    for step in owner:gmatch "[.[]([%w_]+)" do
      value = fields.get(value, tonumber(step) or step)
    end
    add_names(value, names)
  else
    stem = chain:match "[%w_]*$"
    add_names(in_scope(), names)
    add_names(_G, names)
  end
  for name in pairs(names) do
    found[#found + 1] = name:sub(1, #stem) == stem and name or nil
  end
  return found, stem
end

return evaluate
