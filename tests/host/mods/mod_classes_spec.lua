local host = require "tests.support.host"
local live = require "tests.support.live"
local modded = require "tests.support.modded"

local REFUSAL = "a mod cannot alter a class or metatable of the scene's or of another mod's"

-- Each frame prints what the hero's method gives, and how often it has been called.
local function scene(load)
  return live.scene {
    top = "local Base = { kind = 'base' }; Base.__index = Base;"
      .. "local Hero = setmetatable({ 1, 2, super = Base, calls = 0 }, Base); Hero.__index = Hero;"
      .. "function Hero:hello() Hero.calls = Hero.calls + 1; return 'hi' end;"
      .. "function Hero:new() self.__index = self; return setmetatable({}, self) end",
    rules = "function scene.greet(hero) return hero:hello() end",
    load = "state.hooks = {}; " .. (load or "state.hero = Hero:new()"),
    update = "for _, hook in ipairs(state.hooks) do hook(state) end",
    show = "scene.greet(state.hero) .. Hero.calls .. state.hero.kind .. Hero[1]",
  }
end

local function run(mods, load)
  return modded.run(mods, 2, {}, { scene = scene(load) })
end

local function updating(body)
  return "return { update = function(state) local Hero = state.hero.__index\n" .. body .. " end }"
end

local function assert_refused(result, cause)
  assert.same({ 1, "hi1base1 hi2base1" }, { result.status, result.lines }, result.stderr)
  assert.matches("mod 'bad' is switched off: mods/bad.lua:2: " .. (cause or REFUSAL), result.stderr)
end

local function assert_allowed(result, lines)
  assert.same({ "", lines }, { result.stderr, result.lines })
end

describe("a mod cannot alter the scene's class", function()
  for _, write in ipairs {
    "Hero.hello = nil",
    "Hero.fresh = 1",
    "Hero[1] = 5",
    "Hero['hel' .. 'lo'] = print",
    "function Hero:hello() return 'evil' end",
    "state.x, Hero.kind, state.y = 1, 'evil', 2",
    "Hero.__index = {}",
    "state.hero.super.kind = 'evil'",
    "local _ENV = Hero; kind = 'evil'",
    "local _ENV = Hero; (function() kind = 'evil' end)()",
    "rawset(Hero, 'kind', 'evil')",
    "table.insert(Hero, 1, 5)",
    "table.remove(Hero, 1)",
    "table.sort(Hero, function(a, b) return a > b end)",
    "table.move({ 5 }, 1, 1, 1, Hero)",
    "table.move(Hero, 2, 2, 1)",
    "setmetatable({}, { __newindex = Hero }).kind = 'evil'",
    "setmetatable({}, Hero); Hero.kind = 'evil'",
  } do
    it("by " .. write, function()
      assert_refused(run { ["bad.lua"] = updating(write) })
    end)
  end

  it("by giving it a metatable", function()
    local mod = updating "setmetatable({}, Hero.super); setmetatable(Hero.super, {})"
    assert_refused(run { ["bad.lua"] = mod }, "a mod can set a metatable only")
  end)

  it("through a wrapped function's argument, even for the length of the call", function()
    assert_refused(run {
      ["bad.lua"] = "return { wrap = { greet = function(original, hero) local hello = hero.hello\n"
        .. "hero.__index.hello = tostring; original(hero); hero.__index.hello = hello end } }",
    })
  end)

  it("when the scene calls the mod, or from one of its modules", function()
    assert_refused(run {
      ["bad.lua"] = "return { load = function(state) state.hooks[1] = function()\n"
        .. "state.hero.__index.kind = 'evil' end end }",
    })
    local result = run {
      ["bad/mod.lua"] = "return require 'body'",
      ["bad/body.lua"] = updating "Hero.kind = 'evil'",
    }
    assert.matches("mods/bad/body.lua:2: " .. REFUSAL, result.stderr)
  end)

  it("however the scene made its objects", function()
    for _, load in ipairs {
      "state.hero = debug.setmetatable({}, Hero)",
      "state.hero = setmetatable({}, { __index = Hero })",
      "state.hero = graze.restore(graze.snapshot(setmetatable({}, Base), { H = Base }), { H = Hero })",
    } do
      assert_refused(run({ ["bad.lua"] = updating "Hero.kind = 'evil'" }, load))
    end
  end)

  it("after a reload, nor if the mod comes later", function()
    local game <close> = live.start { ["main.lua"] = scene() }
    game:line()
    game:save { ["main.lua"] = scene():gsub("'hi'", "'ho'") }
    game:write("mods/bad.lua", updating "Hero.kind = 'evil'")
    game:says("mod 'bad' is switched off: mods/bad.lua:2: " .. REFUSAL)
    assert.matches("^ho%d+base1$", game:line())
  end)
end)

describe("a mod cannot alter another mod's class", function()
  local PETS = "local Pet = { legs = 4 }; Pet.__index = Pet\n"
    .. "return { load = function(state) state.pet = setmetatable({}, Pet) end }"

  it("whether or not it requires that mod", function()
    for _, field in ipairs { "after = { 'pets' }", "requires = { 'pets' }, pets = require 'pets'" } do
      local mod = "return { "
        .. field
        .. ", load = function(state)\nstate.pet.__index.legs = 3 end }"
      assert_refused(run { ["pets.lua"] = PETS, ["bad.lua"] = mod })
    end
  end)
end)

describe("a mod's metatable cannot be given", function()
  for _, write in ipairs {
    "own.__mode = 'k'",
    "own['__' .. 'gc'] = print",
    "rawset(own, '__mode', 'v')",
    "Hero.new { __gc = print }",
  } do
    it(write, function()
      local mod = updating("local own = {}; setmetatable({}, own); " .. write)
      assert_refused(run { ["bad.lua"] = mod }, "a mod's metatable cannot have __gc or __mode")
    end)
  end
end)

describe("a mod is free to", function()
  it("call methods that change their class, and change the objects", function()
    local mod = updating "state.hero:hello(); state.hero.kind = 'elf'; Hero.__index = Hero"
    assert_allowed(run { ["a.lua"] = mod }, "hi1base1 hi3elf1")
  end)

  it("change what merely looks like a class", function()
    local load = "state.defaults = { kind = 'base', hello = Hero.hello };"
      .. "state.hero = setmetatable({}, { __index = state.defaults });"
      .. "state.odd = {}; state.odd.__index = state.odd"
    local mods = {
      ["a.lua"] = updating "setmetatable({}, state); state.odd.x = 1",
      ["b.lua"] = updating "state.x = 1; state.defaults.kind = 'elf'",
    }
    assert_allowed(run(mods, load), "hi1base1 hi2elf1")
  end)

  it("derive a class from the scene's, and go on changing it", function()
    local mod = updating "local Elf = Hero:new(); state.hero = Elf:new(); Elf.kind = 'elf'"
    assert_allowed(run { ["a.lua"] = mod }, "hi1base1 hi2elf1")
  end)

  it("change a class that it made when the scene called it", function()
    local mod = [[local Elf
      return { load = function(state) state.hooks[1] = function()
        if not Elf then
          Elf = { hello = state.hero.hello }; Elf.__index = Elf; state.hero = setmetatable({}, Elf)
        end
        Elf.kind = "elf" .. state.n
      end end }]]
    assert_allowed(run { ["a.lua"] = mod }, "hi1elf11 hi2elf21")
  end)

  it("change the parent of such a class", function()
    local mod = [[return { load = function(state)
      state.hooks[1] = function()
        local Animal = { legs = 2 }; Animal.__index = Animal
        local pet = setmetatable({}, { __index = Animal })
        Animal.legs = 4
        print(pet.legs)
      end
    end }]]
    assert_allowed(run { ["a.lua"] = mod }, "4 hi1base1 4 hi2base1")
  end)

  it("keep a library that its load required at work on its classes, after a save", function()
    local game <close> = live.start {
      ["main.lua"] = live.scene { show = "'old'" },
      ["mods/lib.lua"] = "return { exports = { count = function(class) class.made = 1 end } }",
      ["mods/a.lua"] = [[local Pet, lib = {}; return { requires = { "lib" },
        load = function(state) lib, state.pet = require "lib", setmetatable({}, Pet) end,
        update = function() lib.count(Pet) end }]],
    }
    game:line()
    assert.equal("new", game:save { ["main.lua"] = live.scene { show = "'new'" } })
    game:line()
    assert.equal("graze: reloaded\n", game.process:stderr())
  end)

  it("have a class library work on its classes", function()
    local mods = {
      ["lib.lua"] = [[local Object = { made = 0 }
        function Object:new() self.__index, self.made = self, self.made + 1; return setmetatable({}, self) end
        return { exports = Object }]],
      ["user.lua"] = [[local Pet = require("lib"):new()
        return { requires = { "lib" }, load = function(state)
          state.hooks[1] = function() Pet:new(); Pet.made = Pet.made * 10; print(Pet.made) end
        end }]],
    }
    assert_allowed(run(mods), "20 hi1base1 210 hi2base1")
  end)
end)

describe("a mod's code, with its writes checked,", function()
  -- Writes at each kind of jump, and errors that need the names and lines of the original.
  local PROGRAM = [[
local t, log = { 0 }, {}
local function say(...) for i = 1, select("#", ...) do log[#log + 1] = tostring((select(i, ...))) end end
for i = 3, 1, -1 do t[i] = i end
for _ = 1, 0 do t.never = true end
for i, v in ipairs(t) do if v == 2 then goto skip end t[i] = v * 1.5 ::skip:: t.last = i end
while t[1] < 9 do t[1] = t[1] + 2; if t[1] > 7 then break end t.odd = not t.odd end
repeat t[255], t[256] = #t, false until t[255]
;(t.never and t or log).flag = t[1] > 2 and "yes" or nil
local function spread(...) local u = { n = select("#", ...), ... }; u[u.n] = "z"; return table.unpack(u) end
say(t[1], t[2], t[3], t.last, t.odd, t[255], t[256], log.flag, spread(1, nil, 3))
local proxy = setmetatable({}, { __newindex = function(_, k, v) say(coroutine.yield(k, v)) end })
local resume = coroutine.wrap(function() local _ <close> = nil; proxy.a = 1; proxy[2] = {} ; return "end" end)
say(resume()); say((resume "x")); say(resume "y")
local function fails(f) say((select(2, pcall(f)):gsub("^.-:", ""))) end
fails(function() t.a = 1; t.missing.x = 1 end)
fails(function() t.a = 1; local gone; t.b = 2; gone.x = 1 end)
fails(function() t[nil] = 1 end)
fails(function() table.insert(t, 9, 9) end)
fails(function() rawset(1, 2, 3) end)
fails(function() ]] .. ("t.a = 1; "):rep(200) .. ("\n"):rep(300) .. ("t.k%d = 0.5\n")
    :rep(300)
    :gsub("()%%d", "%1") .. [[ t.a = t.b .. {} end)
print(table.concat(log, " "))
return {}]]

  it("does what stock Lua does", function()
    local expected
    local globals = setmetatable({
      print = function(text)
        expected = text
      end,
    }, { __index = _G })
    assert(load(PROGRAM, "@a.lua", "t", globals))()
    assert.matches("field 'missing'.*local 'gone'.* 620: attempt to concatenate", expected)
    assert.equal(expected, modded.run({ ["a.lua"] = PROGRAM }, 0).lines)
  end)

  it("may be a megabyte of data, within a small share of memory", function()
    local rows = ("{ x = 1, y = 2, kind = 'tree', w = 3.5 },\n"):rep(25000)
    local mod = "local rows = {" .. rows .. "} return { load = function() print(#rows) end }"
    local limits = { "--memory-limit", 100, "--time-limit", 60 }
    local result = host.run {
      "circles",
      "--headless",
      "--frames",
      1,
      "--mod",
      host.file("data.lua", mod),
      table.unpack(limits),
    }
    assert.equal("25000\n", result.stdout, result.stderr)
  end)

  it("is refused if a function has no room for the checks", function()
    local mod = "\nlocal function f(t) for _ = 1, 2 do " .. ("t.a = 1 "):rep(30000) .. "end end"
    assert_refused(run { ["bad.lua"] = mod }, "this function is too large for a mod")
  end)
end)

describe("the scene's setmetatable", function()
  it("has Lua's own errors", function()
    local result = host.run_scene("setmetatable({}, 1)", {})
    assert.matches("^main.lua:1: bad argument #2 to 'setmetatable' %(nil or table", result.stderr)
  end)
end)
