-- Edits that must arrive, and state that must stay, in the styles that games are written in.
local host = require "tests.support.host"
local live = require "tests.support.live"

local TIMER = [[local Timer, waiting = {}, {}
  function Timer.every(action) waiting[{ action = action }] = true end
  function Timer.update() for handle in pairs(waiting) do handle.action() end end
  return Timer]]

local LEDGES = "local function build(state) state.world = graze.World();"
  .. "state.hero = state.world:add(graze.Rect(0, 0, 8, 8));"
  .. "for _, x in ipairs { 100, <200|250>, 300 } do state.world:add(graze.Rect(x, 50, 10, 10)) end end"
local SHOW_LEDGES = "state.hero.x, #state.world, #state.world:at(205, 55), #state.world:at(255, 55)"

-- Each level is a list of ledges. The second is entered in frame 1, and the hero then walks to 7.
local function level_case(parts)
  parts.top = (parts.levels or "local LEVELS = { { 100, 110 }, { 300, <200|250>, 400 } }; ")
    .. "local function fill(into, ledges) into.hero = into.world:add(graze.Rect(0, 0, 8, 8));"
    .. "for _, x in ipairs(ledges) do into.world:add(graze.Rect(x, 50, 10, 10)) end; return into end; "
    .. parts.top
  local level = parts.level or "state"
  parts.once = ("%s; %s.hero.x = 7"):format(parts.once, level)
  parts.show = SHOW_LEDGES:gsub("state", level) .. (parts.also and ", " .. parts.also or "")
  return parts
end
local TMJ =
  [[{ "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
  "tilesets": [], "layers": [{ "type": "objectgroup", "name": "things",
  "objects": [{ "id": 1, "name": "door", "x": %s, "y": 0, "width": 8, "height": 8 }] }] }]]
local START =
  "local function start(state, n) state.world = graze.World(); fill(state, LEVELS[n]) end"
local EMPTY = "for _, shape in ipairs(state.world:shapes()) do state.world:remove(shape) end; "
local LEDGES_ONLY = "local function ledges(state, n) for _, x in ipairs(LEVELS[n]) do"
  .. " state.world:add(graze.Rect(x, 50, 10, 10), { layer = 'ledge' }) end end"
local WITH_HERO =
  "state.world = graze.World(); state.hero = state.world:add(graze.Rect(0, 0, 8, 8)); "
local NO_LEDGES =
  "for _, shape in ipairs(state.world:shapes { mask = 'ledge' }) do state.world:remove(shape) end; "
local ECS = "local places, healths = {}, {}; local function spawn(x, hp)"
  .. " places[#places + 1], healths[#places + 1] = { x = x }, hp; return #places end"
local STAYS =
  "graze: main.lua:%d: this level stays as it was, as graze cannot build it again; F6 replays\n"
local FIELD_REPLAYS =
  "graze: main.lua:3: a change to state.field.filter cannot be merged: replaying N frames\n"
-- The world is made on line 5.
local IN_UPDATE = "\n  state.world = graze.World()\n  fill(state, LEVELS[2])\n"
local REFILL_IN_UPDATE = ("\n  %s\n  for _, x in ipairs(LEVELS[2]) do\n"):format(NO_LEDGES)
  .. "    state.world:add(graze.Rect(x, 50, 10, 10))\n  end\n"
local SAME_LEVELS = "local LEVELS = { { 100 }, { 300, 200, 400 } }; "
local CLASS = "local Level = {}; Level.__index = Level;"
  .. "function Level:new(n) self.world = graze.World(); fill(self, LEVELS[n])<|; self.combo = n> end;"
  .. "setmetatable(Level, { __call = function(class, ...) local o = setmetatable({}, class); o:new(...); return o end })"

-- A game with no world, whose levels are rows of text. Play has then marked the first cell.
local function board_case(parts)
  parts.top = ("local LEVELS = { %s }; "):format(parts.levels)
    .. "local function parse(rows) local grid = {}; for y, row in ipairs(rows) do grid[y] = {};"
    .. "for x = 1, #row do grid[y][x] = row:sub(x, x) end end; return grid end"
  parts.load = parts.load or "state.grid = parse(LEVELS[1])"
  parts.once = (parts.once or "state.grid = parse(LEVELS[2])") .. "; state.grid[1][1] = '@'"
  parts.show = "table.concat(state.grid[1]), table.concat(state.grid[2])"
  return parts
end
-- Nine walls stay round each level's few ledges.
local ROOM = WITH_HERO .. "for x = 1, 9 do state.world:add(graze.Rect(x * 10, 90, 9, 9)) end; "
local THREE_LEVELS = "local LEVELS = { { 100, 110 }, { 300, 200, 400 }, { 300, <200|250>, 500 } }; "

-- A cart of 20 by 10 that play has moved from 0, 0 to 100, 50 and turned by half a turn.
local function cart_case(parts)
  parts.top = "local function at(x, y) return ('%.0f %.0f'):format(x, y) end"
  parts.load = "local world, DYNAMIC = graze.World(), { type = 'dynamic' }; state.world = world;"
    .. ("local cart = world:add(%s, DYNAMIC); state.cart = cart;"):format(
      parts.cart or "graze.Box(0, 0, 20, 10)"
    )
    .. "local function wheel(x) return world:add(graze.Circle(x, 5, 2), DYNAMIC) end; "
    .. parts.load
  parts.once = "state.cart:translate(100, 50); state.cart.angle = math.pi; " .. (parts.once or "")
  parts.show = "at(state.cart:center()), #state.world, #state.world:joints(), " .. parts.show
  return parts
end

local function map_case(expected, parts)
  parts[1], parts.load = expected, "state.map = graze.map.parse(LEVEL, LEGEND)"
  return parts
end

-- `<old|new>` in a part is the edit. `once` runs in frame 1, and `says` is the one warning.
-- stylua: ignore
local CASES = {
  ["a timer's callback that is held in state"] = { "new 7",
    once = "local kept = 7; state.timer = function() return '<old|new> ' .. kept end", show = "state.timer()" },
  ["a callback that a constructor made, and that now uses a local of the file"] = { "15",
    top = "local BONUS = 10; local function new(hp) local self = { hp = hp }\n"
      .. "self.on_hit = function() return self.hp<| + BONUS> end; return self end",
    once = "state.foe = new(5)", show = "state.foe.on_hit()" },
  ["a callback of load's that now uses another of its locals"] = { "2",
    load = "local a, b = 1, 2; state.f = function() return <a|b> end", show = "state.f()" },
  ["a method beside closures that are not edited"] = { "new 1",
    top = "local Foe = {}\nfunction Foe.name() return '<old|new>' end<|\n\n>\n"
      .. "function Foe.new() return function() return 1 end end",
    once = "state.f = Foe.new()", show = "Foe.name(), state.f()" },
  ["all that a coroutine loops over"] = { "2 b y 20 y",
    top = "local K = <10|20>\nlocal function helper() return '<x|y>' end", settings = "speed = <1|2>",
    rules = "function scene.rule() return '<a|b>' end",
    once = "state.boss = coroutine.wrap(function() local held = helper; while true do"
      .. " coroutine.yield(scene.settings.speed, scene.rule(), helper(), K, held()) end end)",
    show = "state.boss()" },
  ["a coroutine that has not started"] = { "new",
    top = "local function make() return coroutine.create(function() return '<old|new>' end) end",
    once = "state.co = make()", update = "<|state.word = state.word or select(2, coroutine.resume(state.co))>",
    show = "state.word" },
  ["a legend's property, with a cell that play has set"] = map_case("2 false true", {
    top = "local LEVEL, LEGEND = '#~#', { ['#'] = { solid = true }, ['~'] = { solid = false, harm = <1|2> } }",
    once = "state.map.layers[1]:set(0, 0, nil)",
    update = "local tiles = state.map.layers[1]",
    show = "tiles:get(1, 0).properties.harm, tiles:get(0, 0) ~= nil, tiles:get(2, 0) ~= nil" }),
  ["a tile that is not solid"] = map_case("true", {
    top = "local LEVEL, LEGEND = '#<.|~>#', { ['#'] = { solid = true }, ['~'] = { solid = false } }",
    show = "state.map.layers[1]:get(1, 0) ~= nil" }),
  ["a module that a searcher of the scene's own finds"] = { "new new",
    files = { ["rules.fnl"] = "return { make = function() return function() return '<old|new>' end end }" },
    top = "table.insert(package.searchers, function(name) local file <close> = io.open(name .. '.fnl');"
      .. " return file and load(file:read('a'), '@' .. name .. '.fnl') end)",
    once = "state.f = require('rules').make()", show = "state.f(), require('rules').make()()" },
  ["a file beside a module with timers running"] = { "new 1 1", files = { ["timer.lua"] = TIMER },
    top = "local Timer = require 'timer'",
    load = "state.x = <1|2>; Timer.every(function() state.a = state.a + 1 end)",
    once = "Timer.every(function() state.b, state.word = state.b + 1, '<old|new>' end)",
    update = "state.a, state.b = 0, 0; Timer.update()", show = "state.word, state.a, state.b" },
  ["a constant that a module which was not edited has copied"] = { "2",
    files = { ["config.lua"] = "return { speed = <1|2> }",
      ["hero.lua"] = "local speed = require('config').speed; return function() return speed end" },
    top = "local hero = require 'hero'", show = "hero()" },
  ["a new field of state"] = { "0 5",
    load = "state.x = 0<|; state.combo = 0>", once = "state.x = 5", show = "state.combo, state.x" },
  ["a ledge, away from the player"] = { "70.0 4 0 1",
    top = LEDGES, load = "build(state)", once = "state.hero.x = 70", show = SHOW_LEDGES },
  ["a ledge of a level that has been played again"] = { "70.0 4 0 1",
    top = LEDGES, load = "build(state)", once = "build(state); state.hero.x = 70", show = SHOW_LEDGES },
  ["a ledge of a level that has been left for another"] = { "0.0 4 0 0",
    top = LEDGES, load = "build(state)", show = SHOW_LEDGES,
    says = "graze: main.lua:1: play has changed state.world, and play wins over the edit; F6 replays\n",
    once = "state.world = graze.World(); state.hero = state.world:add(graze.Rect(0, 9, 8, 8));"
      .. "for x = 1, 3 do state.world:add(graze.Rect(x, 90, 10, 10)) end" },
  ["coins, of which one is taken"] = { "2 3 4 9",
    load = "state.coins = {}; for _, x in ipairs { <|9, >1, 2, 3, 4 } do table.insert(state.coins, { x = x }) end",
    once = "table.remove(state.coins, 1)",
    update = "local xs = {}; for i, coin in ipairs(state.coins) do xs[i] = coin.x end", show = "table.concat(xs, ' ')" },
  ["the kind of the player's shape"] = { "capsule 70.0 true 3",
    load = "state.world = graze.World();"
      .. "state.hero = state.world:add(graze.<Circle(0, 0, 4)|Capsule(0, -4, 0, 4, 4)>, { data = { hp = 5 } })",
    once = "state.hero.x, state.hero.data.hp, state.seen = 70, 3, state.hero",
    show = "state.seen.kind, state.hero.x, state.world:shapes()[1] == state.hero, state.hero.data.hp" },
  ["a joint's motor"] = { "3.0 1",
    load = "state.world = graze.World(); state.world:join('hinge', state.world:add(graze.Circle(0, 0, 5), { type = 'dynamic' }),"
      .. " nil, { x = 0, y = 0, motor_speed = <1|3>, max_force = 9 })",
    show = "state.world:joints()[1].motor_speed, #state.world:joints()" },
  ["a flow field's target"] = { "30.0",
    load = "state.field = graze.World():flow(<10|30>, 0)", show = "state.field:distance(0, 0)" },
  ["a flow field's filter"] = { "50.0",
    load = "state.world = graze.World(); state.world:add(graze.Rect(20, -5, 9, 9))"
      .. "; state.field = state.world:flow(50, 0, { filter = function(s) return s.x > <10|30> end })",
    update = "state.field:direction(0, 0)", show = "state.field:distance(0, 0)" },
  ["a flow field that gains a filter"] = { "50.0",
    load = "state.world = graze.World(); state.world:add(graze.Rect(20, -5, 9, 9))"
      .. "; state.field = state.world:flow(50, 0, { <|filter = function() return false end> })",
    show = "state.field:distance(0, 0)", says = FIELD_REPLAYS },
  ["a flow field that is given another filter"] = { "50.0",
    top = "local function all() return true end\nlocal function none() return false end",
    load = "state.world = graze.World(); state.world:add(graze.Rect(20, -5, 9, 9)); state.both = { all, none }"
      .. "; state.field = state.world:flow(50, 0, { filter = <all|none> })",
    show = "state.field:distance(0, 0)", says = FIELD_REPLAYS:gsub("3", "4") },
  ["a flow field that loses its filter"] = { "true",
    load = "state.world = graze.World(); state.world:add(graze.Rect(20, -5, 9, 9))"
      .. "; state.field = state.world:flow(50, 0, { <filter = function() return false end|> })",
    show = "state.field:distance(0, 0) > 50", says = FIELD_REPLAYS },
  ["a local of load's that a flow field's filter uses"] = { "50.0",
    load = "local least = <10|30>; state.world = graze.World(); state.world:add(graze.Rect(20, -5, 9, 9))"
      .. "; state.field = state.world:flow(50, 0, { filter = function(s) return s.x > least end })",
    update = "state.field:direction(0, 0)", show = "state.field:distance(0, 0)" },
  ["a flow field's radius"] = { "nil",
    load = "state.world = graze.World(); state.world:add(graze.Rect(0, 0, 9, 9))"
      .. "; state.field = state.world:flow(50, 0, { radius = <1|2> })",
    show = "tostring(state.field):match 'radius 1'",
    says = "graze: main.lua:3: a change to state.field cannot be merged: replaying N frames\n" },
  ["a wall that a flow field goes round"] = { "50.0",
    load = "state.world = graze.World(); state.world:add(graze.Rect(20, <-5|20>, 9, 9))"
      .. "; state.field = state.world:flow(50, 0)",
    once = "state.field:distance(0, 0)", show = "state.field:distance(0, 0)" },
  ["globals that load builds"] = { "9 50 3",
    load = "player, walls = { x = 0, speed = <1|9> }, { { x = 1 }, { x = 2 }<|, { x = 3 }> }", once = "player.x = 50",
    show = "player.speed, player.x, #walls" },
  ["the order of two functions"] = { "a b",
    top = "local M = {}\n<function M.a() return 'a' end\n|>function M.b() return 'b' end\n<|function M.a() return 'a' end\n>",
    once = "state.a, state.b = M.a, M.b", show = "state.a(), state.b()" },
  ["a function that is taken out while state holds it"] = { "a",
    top = "local M = {}\n<function M.a() return 'a' end\n|>", once = "state.a = M.a", show = "state.a()",
    says = "graze: main.lua:2: this closure keeps its old code, as it is no longer in the file; F6 replays\n" },
  ["functions that a compiler has numbered"] = { "a b",
    top = "local function make()\n<|local function _1_() return 'new' end\n>local function _<1|2>_() return 'a' end\n"
      .. "local function _<2|3>_() return 'b' end\nreturn _<1|2>_, _<2|3>_ end",
    once = "state.a, state.b = make()", show = "state.a(), state.b()" },
  ["a function's name, and its body"] = { "6",
    top = "local function <double|scale>(x) return x * <2|3> end", once = "state.f = <double|scale>", show = "state.f(2)" },
  ["a local function that becomes a table's"] = { "new",
    top = "local M = {}\n<local function |function M.>f() return '<old|new>' end", once = "state.f = <|M.>f", show = "state.f()" },
  ["a class's name, and the function that uses it"] = { "new true",
    top = "local <Foe|Enemy> = {}\n<Foe|Enemy>.__index = <Foe|Enemy>\n<|function Enemy:cry() return 'new' end>",
    once = "state.foe = setmetatable({}, <Foe|Enemy>)", show = "<0|state.foe:cry()>, getmetatable(state.foe) == <Foe|Enemy>" },
  ["a local's name, and the function that uses it"] = { "9 2",
    top = "local <score|points> = 0", once = "<score|points> = 9", show = "<score|points>, <1|2>" },
  ["the names of fields that play has changed"] = { "9 2 nil",
    load = "state.<hp|health>, state.<foes|enemies> = 5, { {} }",
    once = "state.<hp|health> = 9; table.insert(state.<foes|enemies>, {})",
    show = "state.<hp|health>, #state.<foes|enemies>, state['hp']" },
  ["a field that is taken out, and another that is put in"] = { "0",
    load = "state.<hp|coins> = 0", once = "\n<state.hp = 9|>\n", show = "<0|state.coins>" },
  ["a timer, with a new one ahead of it"] = { "new",
    top = "local due = {}; local function after(n, f) due[n] = f end\nlocal function go()\n"
      .. "<|after(3, function() return 'other' end)\n>after(1, function() return '<old|new>' end) end",
    once = "go()", show = "due[1]()" },
  ["an object whose __eq takes only its own kind"] = { "2",
    files = { ["mods/a.lua"] = "return {}" },
    top = "local Vec = { __eq = function(a, b) return a.at.x == b.at.x end }\n"
      .. "local ORIGIN = setmetatable({ at = { x = 0 }, speed = <1|2>, norm = print }, Vec)",
    load = "state.origin = ORIGIN", show = "state.origin.speed" },
  ["a second level whose world is in state too"] = level_case { "7.0 4 0 1",
    top = "local function make(state, n) state.world = graze.World(); fill(state, LEVELS[n]); return { world = state.world } end",
    load = "state.level = make(state, 1)", once = "state.level = make(state, 2)" },
  ["a state's function, with a new state ahead of it"] = { "5",
    top = "local S = {\n<|jump = {\nupdate = function() return 7 end },\n>idle = {\nupdate = function() return <1|5> end } }",
    once = "state.f = S.idle.update", show = "state.f()" },
  ["two states' functions, which change places"] = { "2",
    top = "local S = { { name = 'idle',\nupdate = function() return <1|2> end },\n"
      .. "{ name = 'run',\nupdate = function() return <2|1> end } }",
    once = "state.f = S[1].update", show = "state.f()" },
  ["what a mod's patch makes, and play holds"] = { "6 true true true",
    files = { ["kinds.lua"] = "return { list = { <|{ hp = 1 }> } }",
      ["mods/a.lua"] = "return { patch = { kinds = function(kinds) kinds.bee = { sting = { harm = <5|6> } }\n"
        .. "table.insert(kinds.list, { hp = 2 }) end } }" },
    top = "local kinds = require 'kinds'", rules = "scene.moddable = { 'kinds' }", load = "state.first = kinds.bee",
    once = "state.sting, state.last = kinds.bee.sting, kinds.list[1]",
    show = "state.sting.harm, state.sting == kinds.bee.sting, state.last == kinds.list[#kinds.list], state.first == kinds.bee" },
  ["one of two equal functions on a line"] = { "1 2",
    top = "local S = { enter = function() return 1 end, leave = function() return <1|2> end }",
    show = "S.enter(), S.leave()" },
  ["one of two equal functions on a line, which play has made"] = { "1",
    once = "state.enter, state.leave = function() return 1 end, function() return <1|2> end", show = "state.enter()",
    says = "graze: main.lua:4: this closure keeps its old code, as its line had another just like it; F6 replays\n" },
  ["a closure that is a key"] = { "new 1",
    once = "state.f = function() return '<old|new>' end; state.by = { [state.f] = 1 }",
    show = "(next(state.by))(), state.by[state.f]" },
  ["entities that are kept by id"] = { "3 9",
    load = "state.e = {}; for i = 1, 2 do state.e[i] = { id = i, hp = <1|3> } end",
    once = "state.e[1], state.e[3] = nil, { id = 3, hp = 9 }", show = "state.e[2].hp, state.e[3].hp" },
  ["a component that is kept by id, after play has spawned more"] = { "3 9", top = ECS,
    load = "spawn(0, <1|3>); spawn(5, 2)", once = "spawn(9, 9)", show = "healths[1], healths[3]" },
  ["the ids of entities, after play has spawned more"] = { "70 9", top = ECS,
    load = "<|spawn(3, 3); >state.hero = spawn(0, 1); spawn(5, 2)",
    once = "places[state.hero].x, state.shot = 70, spawn(9, 9)", show = "places[state.hero].x, healths[state.shot]",
    says = "graze: main.lua:3: a change to places[1] cannot be merged: replaying N frames\n" },
  ["whether a body starts asleep"] = { "false",
    load = "state.world = graze.World();"
      .. "state.rock = state.world:add(graze.Circle(0, 0, 5), { type = 'dynamic'<, asleep = true|> })",
    show = "state.rock.asleep" },
  ["a second level whose builder takes ..."] = level_case { "7.0 4 0 1",
    top = "local function start(state, ...) state.world = graze.World(); fill(state, LEVELS[...]) end",
    load = "start(state, 1)", once = "start(state, 2)" },
  ["a body with an attachment"] = { "30.0 5.0",
    load = "local world = graze.World(); state.body = world:add(graze.Circle(<0|20>, 0, 4), { type = 'character' });"
      .. "state.world, state.part = world, world:add(graze.Circle(<10|30>, 0, <4|5>)); world:attach(state.part, state.body)",
    show = "state.part.x, state.part.radius" },
  ["a slope"] = { "1 1 0",
    load = "state.world = graze.World(); state.world:add(graze.Polygon { <100, 0, 120, 0, 120, 20|200, 0, 220, 0, 220, 20> })",
    show = "#state.world, #state.world:at(215, 3), #state.world:at(115, 3)" },
  ["the name of the world"] = { "1 50.0",
    load = "state.<old|new> = graze.World(); state.hero = state.<old|new>:add(graze.Circle(0, 0, 1))",
    once = "state.hero.x = 50", show = "#state.<old|new>, state.<old|new>:shapes()[1].x" },
  ["a long string"] = { "bb", load = "state.text = ('<a|b>'):rep(1e5)", show = "state.text:sub(1, 2)" },
  ["a value that play has changed too"] = { "2 9",
    load = "state.lives, state.speed = <3, 1|5, 9>", once = "state.lives = 2", show = "state.lives, state.speed",
    says = "graze: main.lua:3: play has changed state.lives, and play wins over the edit; F6 replays\n" },
  ["a new field beside data that is too large to copy"] = { "1 7",
    load = "state.big = {}; for i = 1, 4e4 do state.big[i] = { i } end<|; state.combo = 1>",
    once = "state.big[9][1] = 7", show = "state.combo, state.big[9][1]" },
  ["a second level"] = level_case { "7.0 4 0 1", top = START, load = "start(state, 1)", once = "start(state, 2)" },
  ["a level that has been left, and not to this one"] = level_case { "7.0 4 1 0",
    levels = "local LEVELS = { { 300, <200|250>, 400 }, { 300, 200, 400 } }; ",
    top = START, load = "start(state, 1)", once = "start(state, 2)" },
  ["the Tiled map of a second level"] = { "250.0 7.0",
    files = { ["1.tmj"] = TMJ:format(100), ["2.tmj"] = TMJ:format "<200|250>" },
    top = "local function start(state, n) local map = graze.map.load(n .. '.tmj'); state.world = graze.World();"
      .. "state.door = state.world:add(map:object('door').shape); state.hero = state.world:add(graze.Rect(0, 0, 8, 8)) end",
    load = "start(state, 1)", once = "start(state, 2); state.hero.x = 7", show = "state.door.x, state.hero.x" },
  ["a second level that gains a timer"] = { "2 2", files = { ["timer.lua"] = TIMER },
    top = "local Timer = require 'timer'; local function make(n) local self = { world = graze.World() }\n"
      .. "<|Timer.every(function() self.added = n end)>\nTimer.every(function() self.kept = n end) return self end",
    load = "state.game = make(1)", once = "state.game = make(2)", update = "Timer.update()",
    show = "state.game.kept, state.game.added" },
  ["how much luck a level uses, in the second"] = level_case { "7.0 4 1 0 true",
    levels = "local LEVELS = { { 100<|, 110> }, { 300, 200, 400 } }; ",
    top = "local function start(state, n) state.world = graze.World(); fill(state, LEVELS[n]);"
      .. "for _ in ipairs(LEVELS[n]) do state.hero.data = math.random() end end",
    load = "start(state, 1)", once = "start(state, 2); state.luck = state.hero.data", also = "state.luck == state.hero.data" },
  ["a level that follows a title screen"] = level_case { "7.0 4 0 1", top = START, once = "start(state, 2)" },
  ["a second level that is an object, with a new field"] = level_case { "7.0 4 0 1 2",
    top = CLASS, load = "state.game = Level(1)", once = "state.game = Level(2)",
    level = "state.game", also = "state.game.combo" },
  ["a second level that is returned, and is made from its data"] = level_case { "7.0 4 0 1 250",
    top = "local function make(ledges) return fill({ world = graze.World(), second = ledges[2] }, ledges) end",
    load = "state.game = make(LEVELS[1])", once = "state.game = make(LEVELS[2])",
    level = "state.game", also = "state.game.second" },
  ["a second level whose builder counts the levels"] = level_case { "7.0 4 0 1 2",
    top = "local function advance(state) state.level = state.level + 1;"
      .. "state.world = graze.World(); fill(state, LEVELS[state.level]) end",
    load = "state.level = 0; advance(state)", once = "advance(state)", also = "state.level" },
  ["a second level that load itself builds"] = level_case { "7.0 4 0 1", top = "",
    load = "state.level = state.level or 1; state.world = graze.World(); fill(state, LEVELS[state.level])",
    once = "state.level = 2; scene.load(state); state.n = 1" },
  ["a second level, beside a world that each frame makes and drops"] = level_case { "7.0 4 0 1",
    top = START, load = "start(state, 1)", once = "start(state, 2)", update = "graze.World()" },
  ["the arguments of a second level's builder"] = level_case { "7.0 4 0 1",
    top = "local function start(state, <|_, >n) state.world = graze.World(); fill(state, LEVELS[n]) end",
    load = "start(state, <|0, >1)", once = "start(state, <|0, >2)",
    says = "graze: main.lua:1: a change to the function that built this level cannot be merged: replaying N frames\n" },
  ["a second level whose empty world a helper makes"] = level_case { "7.0 4 0 1",
    top = "local function new_world() local world = graze.World(); return world end;"
      .. "local function start(state, n) state.world = new_world(); fill(state, LEVELS[n]) end",
    once = "start(state, 2)" },
  ["a second level that dofile reads"] = level_case { "7.0 4 0 1",
    files = { ["2.lua"] = "return { 300, <200|250>, 400 }" }, levels = "",
    top = "local function start(state, n) state.world = graze.World(); fill(state, dofile(n .. '.lua')) end",
    once = "start(state, 2)" },
  ["the code of a level that update builds"] = level_case { "7.0 4 1 0", says = STAYS:format(5),
    levels = SAME_LEVELS, top = "", once = IN_UPDATE .. "<|  state.world:add(graze.Rect(250, 50, 9, 9))\n>" },
  ["the data of a level that update builds"] = level_case { "7.0 4 1 0", says = STAYS:format(5),
    top = "", once = IN_UPDATE },
  ["a helper of a level that update builds"] = level_case { "7.0 4 1 0", says = STAYS:format(7),
    levels = SAME_LEVELS, top = "\nlocal function crate(state) state.crate = <1|2> end\n",
    once = IN_UPDATE .. "  crate(state)\n" },
  ["the rest of an update that has built a level"] = level_case { "7.0 4 1 0 2 2",
    levels = SAME_LEVELS, top = "local SPEED = <1|2>", once = IN_UPDATE .. "<|  -- a comment\n>",
    update = "state.speed, state.x = SPEED, <1|2>", also = "state.speed, state.x" },
  ["a helper that makes the world which update fills"] = level_case { "7.0 4 1 0 2",
    levels = SAME_LEVELS, top = "local function start(state) state.world, state.speed = graze.World(), <1|2> end",
    once = "start(state); fill(state, LEVELS[2])", also = "state.speed" },
  ["what update fills a helper's world with"] = level_case { "7.0 4 1 0", says = STAYS:format(4),
    top = "local function start(state) state.world = graze.World() end", once = "start(state); fill(state, LEVELS[2])" },
  ["a level that update has built and left"] = { "nil",
    once = "state.world = graze.World(); state.world:add(graze.Rect(<1|2>, 0, 9, 9)); state.world = nil",
    show = "state.world" },
  ["a world that update makes anew in each frame"] = { "2.0",
    update = "state.world = graze.World(); state.world:add(graze.Rect(<1|2>, 0, 9, 9))",
    show = "state.world:shapes()[1].x" },
  ["a level whose builder needs a table that play made"] = level_case { "7.0 4 1 0", says = STAYS:format(1),
    top = "local function start(state) state.world = graze.World(); fill(state, LEVELS[#state.bag]) end",
    once = "state.bag = { 'key', 'map' }; start(state)" },
  ["a level that is older than another world in play"] = level_case { "7.0 4 1 0", says = STAYS:format(1),
    top = START .. "\nlocal function menu(state) state.menu = graze.World() end",
    once = "start(state, 2); menu(state)" },
  ["a second level in the same world"] = level_case { "7.0 4 0 1",
    top = "local function start(state, n) " .. EMPTY .. "fill(state, LEVELS[n]) end",
    load = "state.world = graze.World(); start(state, 1)", once = "start(state, 2)" },
  ["a second level in a world that update has emptied"] = level_case { "7.0 4 0 1", top = "",
    load = "state.world = graze.World(); fill(state, LEVELS[1])", once = EMPTY .. "fill(state, LEVELS[2])" },
  ["a second level round the same hero"] = level_case { "7.0 4 0 1", top = LEDGES_ONLY,
    load = WITH_HERO .. "ledges(state, 1)", once = NO_LEDGES .. "ledges(state, 2)" },
  ["the first level of the same world, and not to the second"] = level_case { "7.0 4 1 0", top = LEDGES_ONLY,
    levels = "local LEVELS = { { 100, 200<|, 250> }, { 300, 200, 400 } }; ",
    load = WITH_HERO .. "ledges(state, 1)", once = NO_LEDGES .. "ledges(state, 2)" },
  ["a wall that load adds round every level of the same world"] = level_case { "7.0 5 1 1",
    levels = SAME_LEVELS, top = LEDGES_ONLY, once = NO_LEDGES .. "ledges(state, 2)",
    load = WITH_HERO .. "ledges(state, 1)<|; state.world:add(graze.Rect(250, 50, 9, 9))>" },
  ["a second level in the same world, which a helper of load's adds to"] = level_case { "7.0 4 0 1",
    top = "local function put(state, x) state.hero = state.world:add(graze.Rect(x, 50, 10, 10)) end\n"
      .. "local function second(state) " .. EMPTY .. "for _, x in ipairs(LEVELS[2]) do put(state, x) end; put(state, 0) end",
    load = "state.world = graze.World(); put(state, 0)", once = "second(state)" },
  ["a second level in the world of a game that was played again"] = level_case { "7.0 4 0 1", top = LEDGES_ONLY,
    load = WITH_HERO .. "ledges(state, 1)", once = "scene.load(state); state.n = 1",
    update = "if state.n == 2 then " .. NO_LEDGES .. "ledges(state, 2) end" },
  ["a value that play has changed too, in a second level"] = level_case { "7.0 4 1 0 2", levels = SAME_LEVELS,
    top = START, load = "state.lives = <3|5>; start(state, 1)", once = "state.lives = 2; start(state, 2)", also = "state.lives",
    says = "graze: main.lua:3: play has changed state.lives, and play wins over the edit; F6 replays\n" },
  ["a second map in the same world"] = { "1 0",
    top = "local ROWS = { '#.#', '<#.#.#|#.#..#>' }; local function start(state, n) " .. EMPTY
      .. "graze.map.parse(ROWS[n], { ['#'] = { solid = true } }):add_to(state.world) end",
    load = "state.world = graze.World(); start(state, 1)", once = "start(state, 2)",
    show = "#state.world:at(88, 8), #state.world:at(72, 8)" },
  ["a level that update itself puts in the same world"] = level_case { "7.0 4 1 0", says = STAYS:format(7),
    top = LEDGES_ONLY, load = WITH_HERO .. "ledges(state, 1)", once = REFILL_IN_UPDATE },
  ["a level that update puts in the same world as load would"] = level_case { "7.0 4 0 1",
    top = LEDGES_ONLY, load = WITH_HERO .. "ledges(state, 1)",
    once = REFILL_IN_UPDATE:gsub("10, 10%)", "%0, { layer = 'ledge' }") },
  ["a level that update puts in the same world, from a table that load does not read"] = level_case { "7.0 4 1 0",
    top = "", load = WITH_HERO .. "for x = 1, 2 do state.world:add(graze.Rect(x, 0, 9, 9), { layer = 'ledge' }) end",
    once = REFILL_IN_UPDATE, says = STAYS:format(7) },
  ["a list that a second level's builder is handed"] = level_case { "7.0 4 0 1", levels = "",
    top = "local function start(state, ledges) state.world = graze.World(); fill(state, ledges) end\n"
      .. "local function second(state) start(state, { 300, <200|250>, 400 }) end",
    load = "start(state, { 100 })", once = "second(state)" },
  ["a list that update hands to a second level's builder"] = level_case { "7.0 4 1 0", levels = "",
    top = "local function start(state, ledges) state.world = graze.World(); fill(state, ledges) end",
    load = "start(state, { 100 })", once = "start(state, { 300, <200|250>, 400 })", says = STAYS:format(4) },
  ["a second level that is a small part of its world"] = level_case { "7.0 13 0 1", top = LEDGES_ONLY,
    load = ROOM .. "ledges(state, 1)", once = NO_LEDGES .. "ledges(state, 2)" },
  ["a small second level in the world of a game that was begun again"] = level_case { "7.0 13 0 1",
    top = LEDGES_ONLY .. "\nlocal function begin(state) " .. ROOM .. "ledges(state, 1) end",
    load = "begin(state)", once = "begin(state)",
    update = "if state.n == 2 then " .. NO_LEDGES .. "ledges(state, 2) end" },
  ["a third level, which is like the small second one in play"] = level_case { "7.0 13 1 0", top = LEDGES_ONLY,
    levels = THREE_LEVELS, load = ROOM .. "ledges(state, 1)", once = NO_LEDGES .. "ledges(state, 2)" },
  ["a second level that is a small part of its world, and a function"] = level_case { "7.0 12 0 1",
    levels = "local function put(state, x) state.world:add(graze.Rect(x, 50, 10, 10), { layer = 'ledge' }) end\n"
      .. "local LEVELS = {\nfunction(state) put(state, 100) end,\nfunction(state) put(state, 300); put(state, <200|250>) end }; ",
    top = "", load = ROOM .. "LEVELS[1](state)", once = NO_LEDGES .. "LEVELS[2](state)" },
  ["a second level that update builds as load does the first"] = level_case { "7.0 4 0 1",
    top = START, load = "start(state, 1)", once = IN_UPDATE },
  ["a third level, while one that update built is in play"] = level_case { "7.0 4 1 0",
    levels = THREE_LEVELS, top = START, load = "start(state, 1)", once = IN_UPDATE },
  ["both the data and the code of a level that update builds"] = level_case { "7.0 4 0 1", says = STAYS:format(5),
    top = START, load = "start(state, 1)", once = IN_UPDATE .. "<|  state.world:add(graze.Rect(900, 50, 9, 9))\n>" },
  ["a second level that has no world"] = board_case { "@#.. .#$#",
    levels = "{ '...', '###' }, { '.#..', '.#<.|$>#' }" },
  ["a second level that has no world, and is named"] = board_case { "@#.. .#$#",
    levels = "hall = { '...', '###' }, cave = { '.#..', '.#<.|$>#' }",
    load = "state.grid = parse(LEVELS.hall)", once = "state.grid = parse(LEVELS.cave)" },
  ["a second level that has no world, and fills the same grid"] = board_case { "@#.. .#$#",
    levels = "{ '....', '####' }, { '.#..', '.#<.|$>#' }",
    once = "for y, row in ipairs(parse(LEVELS[2])) do table.move(row, 1, 4, 1, state.grid[y]) end" },
  ["a second level that has no world, and is a module"] = board_case { "@#.. .#$#", levels = "",
    files = { ["levels/1.lua"] = "return { '...', '###' }", ["levels/2.lua"] = "return { '.#..', '.#<.|$>#' }" },
    load = "state.grid = parse(require 'levels.1')", once = "state.grid = parse(require 'levels.2')" },
  ["a module whose level has no world, and has been left for a like one"] = board_case { "@#.$ .#.#", levels = "",
    files = { ["1.lua"] = "return { '...', '###' }", ["2.lua"] = "return { '.#..', '.#<.|$>#' }",
      ["3.lua"] = "return { '.#.$', '.#.#' }" },
    load = "state.grid = parse(require '1')", once = "for n = 2, 3 do state.grid = parse(require(n)) end" },
  ["a small level that is yet to come, when play has cleared most of a large one"] = { "1 1",
    top = "local LEVELS = { { 1, 2, 3, 4, 5, 6 }, { 1<|, 9> } }",
    load = "state.bricks = {}; for i, x in ipairs(LEVELS[1]) do state.bricks[i] = { x = x } end",
    once = "for i = 2, 6 do state.bricks[i] = nil end", show = "#state.bricks, state.bricks[1].x" },
  ["a small level that is yet to come, when play has moved all of a large one"] = { "4",
    top = "local LEVELS = { { 1, 2, 3, 4 }, { 7<|, 9> } }",
    load = "state.foes = {}; for i, x in ipairs(LEVELS[1]) do state.foes[i] = { x = x, y = 0 } end",
    once = "for _, foe in ipairs(state.foes) do foe.x, foe.y = foe.x + 0.5, 1 end", show = "#state.foes" },
  ["a difficulty that is not in play, though play has come to its number of lives"] = { "3",
    top = "local MODES = { easy = { lives = 5 }, hard = { lives = <3|2> } }",
    load = "state.lives = MODES.easy.lives", once = "state.lives = 3", show = "state.lives" },
  ["a level with no world that is yet to come"] = board_case { "@.. ###", once = "",
    levels = "{ '...', '###' }, { '...', '#<.|$>#' }" },
  ["a third level with no world, which is like the second"] = board_case { "@#.. .#.#",
    levels = "{ '...', '###' }, { '.#..', '.#.#' }, { '.#.$', '.#<.|$>#' }" },
  ["a level that a frame fills after it has added to the last"] = level_case { "7.0 4 0 1",
    levels = "", top = "local function second(state) " .. EMPTY .. "fill(state, { 300, <200|250>, 400 }) end",
    load = ROOM, once = "state.world:add(graze.Circle(0, 0, 1)); second(state)" },
  ["a burst of sparks, which is no level"] = { "6",
    top = "local function burst(state) for i = 1, <5|9> do state.world:add(graze.Circle(i, 0, 1)) end end",
    load = WITH_HERO, once = "burst(state)", show = "#state.world" },
  ["a second level that a wave of enemies has come into"] = level_case { "7.0 13 0 1",
    top = START .. "; local function wave(state) for i = 1, 9 do state.world:add(graze.Circle(i, 90, 1)) end end",
    load = "start(state, 1); wave(state)", once = "start(state, 2)",
    update = "if state.n == 2 then wave(state) end" },
  ["an entity that is taken out, and that play has moved on from a queue"] = { "2",
    load = "state.all, state.queue = {}, {\n{ name = 'hero' },\n<{ name = 'rock' },\n|>}",
    once = "state.all[1], state.all[2] = table.remove(state.queue), table.remove(state.queue)", show = "#state.all",
    says = "graze: main.lua:5: play has changed state.queue[2], and play wins over the edit; F6 replays\n" },
  ["an entity that is taken out, and that play has dropped from a queue"] = { "1",
    load = "state.queue, state.all = {}, {}; for x = 1, <2|1> do state.queue[x] = { x = x }; state.all[x] = state.queue[x] end",
    once = "state.queue[1], state.queue[2] = nil, nil", show = "#state.all" },
  ["a constant that a coroutine of load's has copied"] = { "2",
    top = "local SPEED = <1|2>",
    load = "state.boss = coroutine.wrap(function() local speed = SPEED; "
      .. "while true do coroutine.yield(speed) end end); state.boss()",
    show = "state.boss()" },
  ["a constant that a coroutine of load's has counted on from"] = { "true",
    top = "local FROM = <1000|0>",
    load = "state.boss = coroutine.wrap(function() local n = FROM; "
      .. "while true do n = n + 1; coroutine.yield(n) end end); state.boss()",
    show = "state.boss() > 1000",
    says = "graze: main.lua:1: play has changed state.boss.n, and play wins over the edit; F6 replays\n" },
  ["a wait that a coroutine of load's has got past"] = { "2",
    top = "local PAUSE = <1|2>; local function wait(n) for _ = 1, n do coroutine.yield() end end",
    load = "state.boss = coroutine.wrap(function() wait(PAUSE); while true do coroutine.yield(PAUSE) end end); state.boss()",
    show = "state.boss()" },
  ["which function a coroutine of load's runs"] = { "flee",
    top = "local plans = {}\nfunction plans.hunt() while true do coroutine.yield 'hunt' end end\n"
      .. "function plans.flee() while true do coroutine.yield 'flee' end end",
    load = "state.boss = coroutine.wrap(plans.<hunt|flee>)", show = "state.boss()",
    says = "graze: main.lua:5: a change to state.boss cannot be merged: replaying N frames\n" },
  ["a new joint, ahead of another"] = cart_case { "100 50 3 2 108 45 true",
    load = "<|state.axle = world:join('hinge', wheel(-8), cart); >state.rear = world:join('hinge', wheel(8), cart)",
    once = "state.was = state.rear",
    show = "state.axle and at(state.axle.x2, state.axle.y2), state.was.a ~= nil" },
  ["a new body that is joined to one that has moved"] = cart_case { "100 50 2 1 92 45",
    load = "<|state.wheel = wheel(8); world:join('hinge', state.wheel, cart)>",
    show = "state.wheel and at(state.wheel:center())" },
  ["a jointed body's place, and its joint's"] = cart_case { "100 50 2 1 15.0",
    load = "state.wheel = wheel(<8|6>); world:join('hinge', state.wheel, cart)",
    once = "state.wheel.x = state.wheel.x + 9", show = "state.wheel.x",
    says = "graze: main.lua:3: a change to state.wheel.position cannot be merged: replaying N frames\n" },
  ["where a joint holds"] = cart_case { "100 50 2 1 94 45 3.0",
    load = "state.axle = world:join('hinge', wheel(8), cart, { x2 = <8|6>, y2 = 5, motor_speed = 1 })",
    once = "state.axle.motor_speed = 3", show = "at(state.axle.x2, state.axle.y2), state.axle.motor_speed" },
  ["a joint that play has broken"] = cart_case { "100 50 2 0 nil",
    load = "state.axle = world:join('hinge', wheel(8), cart, { x2 = <8|6>, y2 = 5 })",
    once = "state.axle:remove()", show = "state.axle.a" },
  ["a joint that is taken out"] = cart_case { "100 50 2 0 1",
    load = "local w = wheel(8)<; world:join('weld', w, cart)|>", show = "1" },
  ["a new attachment"] = cart_case { "100 50 2 0 92 56 true",
    load = "<|state.lamp = world:attach(graze.Circle(8, -6, 1), cart)>",
    show = "state.lamp and at(state.lamp:center()), state.lamp and state.lamp.body == state.cart" },
  ["a new attachment on a Rect, which cannot turn"] = { "108.0 true",
    load = "state.world = graze.World(); state.cart = state.world:add(graze.Rect(0, 0, 8, 8), { type = 'dynamic' })"
      .. "<|; state.lamp = state.world:attach(graze.Circle(8, 0, 1), state.cart)>",
    once = "state.cart.x = 100", show = "state.lamp and state.lamp.x, state.lamp and state.lamp.body == state.cart" },
  ["an attachment's size, which its body's mass counts"] = cart_case { "100 50 2 0 209.0",
    load = "world:attach(graze.Box(8, -6, 3, <2|3>), cart)", show = "state.cart.mass" },
  ["an attachment that is taken out"] = cart_case { "100 50 1 0 200.0",
    load = "<world:attach(graze.Box(8, -6, 3, 2), cart)|>", show = "state.cart.mass" },
  ["the mass of a body that has an attachment"] = cart_case { "100 50 2 0 56.0",
    load = "cart.mass = <40|50>; world:attach(graze.Box(8, -6, 3, 2), cart)", show = "state.cart.mass" },
  ["a jointed body's place, and not its joint's"] = { "0.0 0.0 30.0",
    load = "state.world = graze.World(); state.bob = state.world:add(graze.Circle(<20|30>, 0, 2), { type = 'dynamic' });"
      .. "state.pin = state.world:join('hinge', state.bob, nil, { x = 0, y = 0 })",
    show = "state.pin.x1, state.pin.x2, state.bob.x" },
  ["where an attachment sits"] = cart_case { "100 50 2 0 96 56 lit",
    load = "state.lamp = world:attach(graze.Circle(<8|4>, -6, 1), cart)",
    once = "state.lamp.layer = 'lit'", show = "at(state.lamp:center()), state.lamp.layer" },
  ["the outline of a body that has a joint and an attachment"] = cart_case { "100 50 3 1 92 56 92 45 true",
    cart = "graze.Box(0, 0, <20|30>, 10)",
    load = "state.lamp = world:attach(graze.Circle(8, -6, 1), cart); state.axle = world:join('hinge', wheel(8), cart)",
    show = "at(state.lamp:center()), at(state.axle.x2, state.axle.y2), state.axle.b == state.cart" },
  ["data that is too large to copy"] = { "18",
    load = "state.big = {}; for i = 1, 4e4 do state.big[i] = { i<| * 2> } end", show = "state.big[9][1]",
    says = "graze: main.lua:3: a change to state.big cannot be merged: replaying N frames\n" },
}

local function files_of(case, side)
  local parts = setmetatable({}, { __index = case })
  parts.update = ("if state.n == 1 then %s end; %s"):format(case.once or "", case.update or "")
  return live.edited_files(parts, side)
end

describe("a save takes in an edit to", function()
  for name, case in pairs(CASES) do
    it(name, function()
      local game <close> = live.start(files_of(case, 1))
      game:line()
      local files = files_of(case, 2)
      assert.equal(case[1], game:save_together(files))
      assert.equal(case[1], game:save { ["main.lua"] = "\n" .. files["main.lua"] })
      local said = game.process:stderr():gsub("%d+ frames", "N frames")
      assert.equal((case.says or "") .. ("graze: reloaded\n"):rep(2), said)
    end)
  end

  it("a wall among 20,000 bullets, when a replay would take too long #long", function()
    local function source(walls)
      return live.scene {
        load = "state.world = graze.World();"
          .. ("for x = 1, %d do state.world:add(graze.Rect(x * 10, 50, 8, 8), { layer = 'wall' }) end;"):format(
            walls
          )
          .. "for x = 1, 20000 do state.world:add(graze.Circle(x, 0, 1)) end",
        update = "local till = os.clock() + 0.4; while state.n < 10 and os.clock() < till do end",
        show = "state.n >= 10 and 'played', #state.world, #state.world:at(24, 54)",
      }
    end
    local game <close> = live.start { ["main.lua"] = source(1) }
    game:prints "played"
    assert.equal("played 20002 1", game:save { ["main.lua"] = source(2) })
    assert.equal(0, game:count_said "replaying")
  end)

  it("each level with no world that play comes to, the first again too", function()
    local rows = { "aaa.", "bbb.", "ccc." }
    local function version(level)
      return live.scene {
        top = ("local LEVELS = { %q, %q, %q }; "):format(table.unpack(rows))
          .. "local function start(state, n) state.level, state.cells = n, {};"
          .. "for cell in LEVELS[n]:gmatch '.' do table.insert(state.cells, cell) end end",
        load = "start(state, 1)",
        update = ("if state.level ~= %d then start(state, %d) end"):format(level, level),
        show = "table.concat(state.cells)",
      }
    end
    local game <close> = live.start { ["main.lua"] = version(1) }
    game:line()
    for turn, level in ipairs { 2, 3, 1, 3 } do
      assert.equal(rows[level], game:save { ["main.lua"] = version(level) })
      for _, mark in ipairs { "x", turn } do
        rows[level] = rows[level]:sub(1, 3) .. mark
        assert.equal(rows[level], game:save { ["main.lua"] = version(level) })
      end
    end
    assert.equal(("graze: reloaded\n"):rep(12), game.process:stderr())
  end)

  it("the text file of a later level", function()
    local source = live.scene {
      top = "local function start(state) local file <close> = io.open '2.txt';"
        .. "state.world = graze.World(); state.door = state.world:add(graze.Rect(file:read 'n', 0, 8, 8)) end",
      update = "if state.n == 1 then start(state) end",
      show = "state.door.x",
    }
    local game <close> = live.start { ["main.lua"] = source, ["2.txt"] = "5" }
    game:line()
    assert.equal("6.0", game:save { ["2.txt"] = "6" })
    assert.equal("6.0", game:save { ["main.lua"] = "\n" .. source })
    assert.equal("7.0", game:save { ["2.txt"] = "7" })
    assert.equal(0, game:count_said "play wins")
  end)

  it("a level that the console has put in the same world", function()
    local function version(x)
      return live.scene {
        rules = "function scene.start(state, n) "
          .. EMPTY
          .. "state.world:add(graze.Rect(0, 0, 8, 8));"
          .. ("state.door = state.world:add(graze.Rect(%d * n, 0, 8, 8)) end"):format(x),
        load = "state.world = graze.World(); scene.start(state, 1)",
        show = "state.door.x",
      }
    end
    local game <close> = live.start(
      { ["main.lua"] = version(10), ["input.txt"] = "2 console scene.start(state, 2)\n" },
      { "--console", "--input", "input.txt" }
    )
    game:prints "^20.0$"
    assert.equal("60.0", game:save { ["main.lua"] = version(30) })
  end)

  it("a text file, which it names as the game does", function()
    local source = live.scene {
      load = "local file <close> = io.open 'data/lives.txt'; state.lives = file:read 'n'",
      update = "state.lives = 1",
    }
    local game <close> = live.start { ["main.lua"] = source, ["data/lives.txt"] = "5" }
    game:line()
    game:save { ["data/lives.txt"] = "6" }
    assert.matches("^graze: data/lives.txt: play has changed state.lives", game.process:stderr())
  end)

  it("a function that the console has replaced, and not before", function()
    local function version(top, word)
      return live.scene {
        top = top,
        rules = ("function scene.word() return %q end"):format(word),
        show = "scene.word()",
      }
    end
    local game <close> = live.start({
      ["main.lua"] = version("", "old"),
      ["input.txt"] = "1 console function scene.word() return 'typed' end\n",
    }, { "--console", "--input", "input.txt" })
    game:prints "^typed$"
    assert.equal("typed", game:save { ["main.lua"] = version("\n", "old") })
    assert.equal("new", game:save { ["main.lua"] = version("\n", "new") })
  end)

  it("a legend's colour", function()
    local function version(color)
      return live.scene {
        top = ("local LEGEND = { ['#'] = { color = %q } }"):format(color),
        load = "state.map = graze.map.parse('#', LEGEND)",
        draw = "state.map:draw()",
      }
    end
    local game <close> = live.start(
      { ["main.lua"] = version "#ff0000" },
      { "--screenshot", "s.png" }
    )
    game:line()
    game:save { ["main.lua"] = version "#0000ff" }
    game.process:stop()
    assert.equal("#0000ff", host.read_png(game.folder .. "/s.png"):color(8, 8))
  end)
end)

describe("an image that is half written", function()
  it("leaves the old one in the game, until it is whole", function()
    local function square(side)
      return host.read(host.write_png(host.file("a.png", ""), side, side, function(x, y)
        return x * y % 256, x, y
      end))
    end
    local game <close> = live.start {
      ["main.lua"] = live.scene { show = "graze.draw.image_size('a.png')" },
      ["a.png"] = square(10),
    }
    game:line()
    assert.equal("10 10", game:save { ["a.png"] = square(20):sub(1, 70) })
    game:says("cannot load image 'a.png': .*; the old one stays")
    assert.equal("20 20", game:save { ["a.png"] = square(20) })
  end)
end)

describe("a mod that is given its first load", function()
  local WITH_LOAD = "return { load = function(state) state.gift = 7 end }"
  local GAME = live.scene { show = "state.gift or 0" }

  it("has it merged, if it was on from the start", function()
    local game <close> = live.start { ["main.lua"] = GAME, ["mods/a.lua"] = "return {}" }
    game:line()
    assert.equal("7", game:save { ["mods/a.lua"] = WITH_LOAD })
  end)

  it("has it run, if it came in play", function()
    local game <close> = live.start { ["main.lua"] = GAME }
    game:line()
    assert.equal("0", game:save { ["mods/a.lua"] = "return {}" })
    game:save { ["mods/a.lua"] = WITH_LOAD }
    game:prints "^7$"
  end)
end)
