-- Random games in many styles, and random edits to them. Each part of a game has a rule, whose
-- value shows the code that it runs, and a count of its ticks, which shows that it kept its state.
local generator = {}

-- Each defines `make()`, which gives a function that ticks and returns the rule's value and the count.
local STYLES = {
  class = [[
local Base = {}; Base.__index = Base
function Base:tick() self.count = self.count + 1; return self:rule(), self.count end
local Foe = setmetatable({}, Base); Foe.__index = Foe
function Foe:rule() return RULE end
local function make()
  local foe = setmetatable({ count = 0 }, Foe)
  return function() return foe:tick() end
end]],
  closure = [[
local function make()
  local self, count = {}, 0
  DECOY
  self.on_hit = function() count = count + 1; return RULE, count end
  return function() return self.on_hit() end
end]],
  coroutine = [[
local function make()
  return coroutine.wrap(function()
    for count = 1, math.huge do coroutine.yield(RULE, count) end
  end)
end]],
  entities = [[
local entities, systems = {}, {
  function(entity) entity.count = entity.count + 1 end,
  function(entity) entity.value = RULE end,
}
local function make()
  local mine = { count = 0 }
  entities[mine] = true
  return function()
    for entity in pairs(entities) do for _, system in ipairs(systems) do system(entity) end end
    return mine.value, mine.count
  end
end]],
  timer = [[
local Timer = require "timer"
local function make()
  local value, count = nil, 0
  DECOY
  Timer.every(function() value, count = RULE, count + 1 end)
  return function() return value, count end
end]],
  tween = [[
local Tween = require "tween"
local function make()
  local target = { x = 0 }
  Tween.to(target, "x"):on_step(function() target.value = RULE end)
  return function() return target.value, target.x end
end]],
  machine = [[
local count, modes = 0, {}
modes.idle = { run = function() return -1 end }
modes.busy = { run = function() count = count + 1; return RULE end }
local function make()
  local mode = modes.busy
  return function() return mode.run(), count end
end]],
}

local LIBRARIES = {
  ["timer.lua"] = [[
local Timer, queue = {}, { items = {} }
function Timer.every(action) table.insert(queue.items, action) end
function Timer.update() for _, action in ipairs(queue.items) do action() end end
return Timer]],
  ["tween.lua"] = [[
local Tween = { running = {} }; Tween.__index = Tween
function Tween.to(target, key)
  local tween = setmetatable({ target = target, key = key }, Tween)
  table.insert(Tween.running, tween)
  return tween
end
function Tween:on_step(action) self.action = action end
function Tween.update()
  for _, tween in ipairs(Tween.running) do tween.target[tween.key] = tween.target[tween.key] + 1; tween.action() end
end
return Tween]],
}

local MAIN = [[
local graze, Timer, Tween = require "graze", require "timer", require "tween"
local scene, makers = { settings = { speed = $speed } }, {}
$parts
local LEDGES = { $ledges }
function scene.load(state)
  state.n, state.ticks, state.world, state.extra = 0, {}, graze.World(), { $extra }
  state.hero = state.world:add(graze.Rect(0, 0, 4, 4), { layer = "hero" })
  for _, x in ipairs(LEDGES) do state.world:add(graze.Rect(x, 50, 9, 9), { layer = "ledge" }) end
  $in_load
end
function scene.update(state)
  if state.n == 0 then $in_play end
  state.n, state.hero.x = state.n + 1, state.hero.x + 1
  Timer.update(); Tween.update()
  local words, xs = { tostring(state.hero.x == state.n), tostring(state.n == graze.frame()) }, {}
  for name, tick in pairs(state.ticks) do
    local value, count = tick()
    words[#words + 1] = ("%s=%s,%s"):format(name, value, count == state.n)
  end
  for key, value in pairs(state.extra) do words[#words + 1] = key .. "=" .. value end
  for i, ledge in ipairs(state.world:shapes "ledge") do xs[i] = ledge.x end
  table.sort(xs)
  if state.shown ~= $save then state.shown = $save; print($save, table.concat(words, " "), table.concat(xs, " ")) end
end
return scene]]

local function part_source(part, literal)
  local rule = tostring(literal)
    .. (part.uses_constant and " + K" or "")
    .. (part.uses_helper and " + " .. part.helper_name .. "()" or "")
    .. " + graze.setting 'speed'"
  local decoy = ("pcall(function() return %d end) "):format(part.decoy):rep(part.decoy % 3)
  local head = ("local graze, K = require 'graze', %d\n%slocal function %s() return %d end\n"):format(
    part.constant,
    ("-- a comment\n"):rep(part.gap),
    part.helper_name,
    part.helper
  )
  return head .. STYLES[part.style]:gsub("RULE", rule):gsub("DECOY", decoy)
end

-- With `as_running`, each coroutine has the body that it started with.
function generator.files(game, as_running)
  local files, parts, made, extra = {}, {}, { load = {}, play = {} }, {}
  for name, text in pairs(LIBRARIES) do
    files[name] = text
  end
  for i, part in ipairs(game.parts) do
    local source = part_source(part, as_running and part.running or part.literal)
    if part.is_module then
      files[part.name .. ".lua"] = source .. "\nreturn make"
      parts[i] = ("makers.%s = require %q"):format(part.name, part.name)
    else
      parts[i] = ("do\n%s\nmakers.%s = make\nend"):format(source, part.name)
    end
    table.insert(made[part.made_in], ("state.ticks.%s = makers.%s()"):format(part.name, part.name))
  end
  for i, value in ipairs(game.extra) do
    extra[i] = ("field%d = %d"):format(i, value)
  end
  files["main.lua"] = MAIN:gsub("%$([%a_]+)", {
    speed = game.speed,
    save = game.save,
    parts = table.concat(parts, "\n"),
    ledges = table.concat(game.ledges, ", "),
    extra = table.concat(extra, ", "),
    in_load = table.concat(made.load, "; "),
    in_play = table.concat(made.play, "; "),
  })
  return files
end

function generator.new_game()
  local game, styles =
    { save = 0, speed = 0, parts = {}, ledges = { 100, 200, 300 }, extra = {} }, {}
  for style in pairs(STYLES) do
    styles[#styles + 1] = style
  end
  table.sort(styles)
  for i, style in ipairs(styles) do
    local part = {
      name = style .. i,
      style = style,
      literal = i,
      constant = 10,
      helper = 100,
      gap = 0,
      decoy = 0,
    }
    part.helper_name, part.is_module = "helper", math.random(2) == 1
    part.made_in = math.random(2) == 1 and "load" or "play"
    part.uses_constant = style == "coroutine" or math.random(2) == 1
    part.uses_helper = style == "coroutine" or math.random(2) == 1
    part.running = style == "coroutine" and part.literal or nil
    game.parts[i] = part
  end
  return game
end

-- stylua: ignore
local EDITS = {
  function(_, part) part.literal = math.random(9) end,
  function(_, part) part.constant = math.random(9) * 10 end,
  function(_, part) part.helper = math.random(9) * 100 end,
  function(game) game.speed = math.random(9) * 1000 end,
  function(_, part) part.gap = math.random(0, 3) end,
  function(_, part) part.decoy = math.random(9) end,
  function(_, part) part.uses_constant = part.running or not part.uses_constant end,
  function(_, part) part.uses_helper = part.running or not part.uses_helper end,
  function(_, part) part.helper_name = part.running and "helper" or "helper" .. math.random(9) end,
  function(game) game.extra[math.random(#game.extra + 1)] = math.random(99) end,
  function(game) table.remove(game.extra) end,
  function(game) table.insert(game.ledges, math.random(#game.ledges + 1), math.random(999)) end,
  function(game) table.remove(game.ledges, #game.ledges > 1 and math.random(#game.ledges) or 2) end,
  function(game) game.ledges[math.random(#game.ledges)] = math.random(999) end,
}

-- Makes a save of a few edits. Gives the count of those that cannot be applied.
function generator.edit(game)
  local before, stale = {}, 0
  for _, part in ipairs(game.parts) do
    before[part] = part.literal
  end
  for _ = 1, math.random(4) do
    EDITS[math.random(#EDITS)](game, game.parts[math.random(#game.parts)])
  end
  for _, part in ipairs(game.parts) do
    local is_stale = part.running and part.literal ~= before[part] and part.literal ~= part.running
    stale = stale + (is_stale and 1 or 0)
  end
  game.save = game.save + 1
  return stale
end

return generator
