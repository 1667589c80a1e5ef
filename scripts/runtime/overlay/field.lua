-- The value that the user is typing. While there is one, it has the keyboard.
local terminal = require "runtime.session.terminal"

---@class graze.Field
---@field key any Nil while nothing is being typed.
---@field text string
local field = { key = nil, text = "" }

---The value before. Its text is selected at first, so that a letter replaces it.
local original, is_selected = nil, false

---@type fun(value: any)
local on_commit

---@param key any
---@param value string|number
---@param set fun(value: any)
function field.open(key, value, set)
  on_commit = set
  field.key, field.text, original, is_selected = key, tostring(value), value, true
end

function field.close()
  field.key = nil
end

local function commit()
  local key, value = field.key, field.text ---@type any, any
  if type(original) == "number" then
    value = tonumber(value)
    if not (value and math.abs(value) < math.huge) then
      return terminal.show(("'%s' must be a number"):format(key))
    end
  end
  field.close()
  on_commit(value)
end

local function erase()
  field.text, is_selected = field.text:gsub("[^\x80-\xBF]?[\x80-\xBF]*$", "", 1), false
end

local KEYS = { ["return"] = commit, kp_enter = commit, escape = field.close, backspace = erase }

---@param event table
---@return boolean # Whether the event was the field's. A release is the game's, so no key sticks.
function field.handle(event)
  if field.key == nil then
    return false
  elseif event[1] == "text" then
    field.text, is_selected = (is_selected and "" or field.text) .. utf8.char(event[2]), false
    return true
  end
  local is_key = event[1] == "down" and not event[2]:find "^mouse"
  if is_key and KEYS[event[2]] then
    KEYS[event[2]]()
  end
  return is_key
end

return field
