-- The mods screen: its rows, and what the player's input does to them. menu_view.lua draws it.
local game = require "host.game"
local bridge = require "runtime.session.bridge"
local controls = require "runtime.session.controls"
local history = require "runtime.session.history"
local live = require "runtime.session.live"
local session = require "runtime.session.session"
local terminal = require "runtime.session.terminal"
local input_log = require "runtime.session.input_log"
local lookup = require "runtime.files.lookup"
local places = require "runtime.files.places"
local choices = require "runtime.mods.choices"
local mod_list = require "runtime.mods.mod_list"
local path = require "runtime.util.path"

local menu = {}

menu.is_open = false

---The row that the keys act on.
menu.chosen = 1

---What must be answered before anything else.
---@type { text: string, verb: string, yes: function }?
menu.question = nil

---What can be clicked, in scene pixels; the view lays these out.
---@type { x: number, y: number, w: number, h: number, press: function }[]
menu.areas = {}

---A mod, one of its options, or the way to remove it.
---@class graze.MenuRow
---@field mod graze.ModSource
---@field option string?
---@field value any
---@field is_removal boolean?

local was_paused = false

---Runs the files of the mods that are off, to learn what they are, and puts the game back.
local function learn_about_mods()
  for _, mod in ipairs(mod_list.all) do
    local is_unknown = mod.file and not (mod.status or mod.failure)
    local before = is_unknown and session.is_loaded and history.capture()
    if before then
      local limit = bridge.limits.frame
      local ok, result = terminal.muted(bridge.call, limit, "runtime.mods.loader", "peek", mod)
      game.restore(before)
      history.recycle(before)
      if ok then
        mod_list.learn_names { result }
      else
        mod.failure = result.summary
      end
    end
  end
end

function menu.open()
  if not menu.is_open then
    menu.is_open, was_paused, controls.paused = true, controls.paused, true
    input_log.detach()
    for name in pairs(mod_list.offered()) do
      mod_list.offer(name)
    end
    learn_about_mods()
  end
end

function menu.close()
  menu.is_open, menu.question, controls.paused = false, nil, was_paused
end

---@param mod graze.ModSource
---@return boolean
function menu.is_on(mod)
  return not (mod.unwanted or mod.failure or mod.problem)
end

---@param key string
---@param default any
---@return any
local function value_of(key, default)
  local in_use = session.description and session.description.settings[key]
  local text = (bridge.setup.options or {})[key]
  if in_use ~= nil then
    return in_use
  elseif text and type(default) == "boolean" then
    return text == "true"
  end
  return text and (type(default) == "number" and tonumber(text) or text) or default
end

---@return graze.MenuRow[]
function menu.rows()
  local mods, rows = table.move(mod_list.all, 1, #mod_list.all, 1, {}), {}
  table.sort(mods, function(a, b)
    return a.name:lower() < b.name:lower()
  end)
  for _, mod in ipairs(mods) do
    rows[#rows + 1] = { mod = mod }
    for option, default in pairs(not mod.unwanted and mod.status and mod.status.defaults or {}) do
      local value = value_of(mod.status.name .. "." .. option, default)
      rows[#rows + 1] = { mod = mod, option = option, value = value }
    end
    rows[#rows + 1] = choices.is_installed(mod)
        and not menu.is_on(mod)
        and { mod = mod, is_removal = true }
      or nil
  end
  menu.chosen = math.max(1, math.min(menu.chosen, #rows))
  return rows
end

---@param row graze.MenuRow
---@param value any
local function set_option(row, value)
  choices.set_option(mod_list.name(row.mod) .. "." .. row.option, value)
  -- The old value may be what it failed on.
  mod_list.forgive { [row.mod.id] = true }
  live.reconfigure()
end

---A step that suits the default's size: 1 for 8, 10 for 300, 0.05 for 0.3.
---@param default number
---@return number
local function step_for(default)
  local power = default == 0 and 1 or 10 ^ math.floor(math.log(math.abs(default), 10))
  return math.type(default) == "integer" and math.max(1, math.floor(power / 10)) or power / 2
end

---@param row graze.MenuRow
---@param direction 1|0|-1 0 for a press.
function menu.act(row, direction)
  local mod, kind = row.mod, type(row.value)
  if kind == "boolean" then
    set_option(row, not row.value)
  elseif kind == "number" and direction ~= 0 then
    set_option(
      row,
      row.value + direction * step_for(mod.status.defaults[row.option] --[[@as number]])
    )
  elseif row.is_removal and direction == 0 then
    local function remove()
      local problem = choices.remove(mod)
      return problem and terminal.say("cannot remove " .. problem) or live.reconfigure()
    end
    menu.question =
      { text = ("Remove %s?"):format(path.name(mod.argument)), verb = "Remove", yes = remove }
  elseif not (row.option or row.is_removal) and direction == 0 then
    choices.switch(mod, mod.unwanted or false)
    live.reconfigure()
  end
end

---@param is_yes boolean
function menu.answer(is_yes)
  local question = menu.question
  menu.question = nil
  if question and is_yes then
    question.yes()
  end
end

---@param file string
local function offer_to_install(file)
  local problem = choices.objection(file)
  if problem then
    return terminal.say(("cannot install %s: %s"):format(path.name(file), problem))
  end
  local function install()
    local mod, why = choices.install(file)
    if not mod then
      return terminal.say(("cannot install %s: %s"):format(path.name(file), why))
    end
    live.take_in { uses = { code = true }, owners = { [mod.id] = true } }
    terminal.say("installed " .. path.name(file))
    for i, row in ipairs(menu.rows()) do
      menu.chosen = row.mod == mod and not row.option and i or menu.chosen
    end
  end
  menu.open()
  local twin = places.kind(choices.place_for(file)) and ", in place of the one of that name" or ""
  local text = "Install %s%s?\nA mod can change all of this game, but cannot reach your files."
  menu.question = { text = text:format(path.name(file), twin), verb = "Install", yes = install }
end

---@param x number
---@param y number
local function click(x, y)
  for i = #menu.areas, 1, -1 do
    local area = menu.areas[i]
    if x >= area.x and x < area.x + area.w and y >= area.y and y < area.y + area.h then
      menu.areas = {}
      return area.press()
    end
  end
end

local ACCEPT = { ["return"] = true, space = true, pad_a = true }
local CANCEL = { escape = true, f7 = true, pad_b = true }
local DIRECTIONS = { up = -1, down = 1, left = -1, right = 1 }

---@param key string
local function press(key)
  local row, way = menu.rows()[menu.chosen], key:gsub("^pad_", "")
  if key == "mouse1" then
    click(controls.pointer.x, controls.pointer.y)
  elseif menu.question then
    return (ACCEPT[key] or CANCEL[key]) and menu.answer(ACCEPT[key] or false)
  elseif CANCEL[key] then
    menu.close()
  elseif way == "up" or way == "down" then
    menu.chosen = menu.chosen + DIRECTIONS[way]
  elseif row and key == "backspace" and menu.is_typing() then
    set_option(row, (row.value:gsub(utf8.charpattern .. "$", "")))
  elseif row and (ACCEPT[key] or DIRECTIONS[way]) then
    menu.act(row, DIRECTIONS[way] or 0)
  end
end

---@return boolean
function menu.is_typing()
  return menu.is_open
    and not menu.question
    and type((menu.rows()[menu.chosen] or {}).value) == "string"
end

---@type table<integer, true>
local fingers = {}

---@param event table
---@return boolean # Whether the event was the screen's, and so not the game's.
function menu.handle(event)
  local kind = event[1]
  local is_tap = kind == "touch" and not fingers[event[2]]
  if kind == "touch" or kind == "lift" then
    fingers[event[2]] = kind == "touch" or nil
  end
  if kind == "drop" then
    offer_to_install(event[2])
  elseif not menu.is_open then
    if kind ~= "down" or event[2] ~= "f7" or lookup.names_key "f7" then
      return false
    end
    menu.open()
  elseif kind == "down" then
    press((event[2]:gsub("^pad%d", "pad")))
  elseif is_tap then
    click(event[3], event[4])
  elseif kind == "wheel" then
    menu.chosen = menu.chosen - math.floor(event[3] + 0.5)
  elseif kind == "text" and menu.is_typing() then
    local row = menu.rows()[menu.chosen]
    set_option(row, row.value .. utf8.char(event[2]))
  else
    -- The game must still learn what was let go.
    return kind == "touch"
  end
  return true
end

return menu
