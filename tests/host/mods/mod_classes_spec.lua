local host = require "tests.support.host"
local live = require "tests.support.live"
local modded = require "tests.support.modded"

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

local function assert_allowed(result, lines)
  assert.same({ "", lines }, { result.stderr, result.lines })
end

describe("a class that a mod has changed", function()
  local FAIL = "assert(state.n < 2, 'enough')"

  for write, changed in pairs {
    ["function Hero:hello() return 'yo' end"] = "yo1base1",
    ["Hero.kind = 'elf'"] = "hi2elf1",
    ["state.hero.super.kind = 'elf'"] = "hi2elf1",
    ["table.insert(Hero, 1, 5)"] = "hi2base5",
  } do
    it("is the scene's again once the mod is off: " .. write, function()
      local mod = updating("if state.n == 1 then " .. write .. " end assert(state.n < 3)")
      local result = modded.run({ ["a.lua"] = mod }, 3, {}, { scene = scene() })
      local calls = changed:find "yo" and 2 or 3
      assert.equal(("hi1base1 %s hi%dbase1"):format(changed, calls), result.lines)
    end)
  end

  it("gets back a method that a wrap replaced or removed", function()
    for _, method in ipairs { "function() return 'yo' end", "nil" } do
      local mod = "return { wrap = { greet = function(_, hero) hero.__index.hello = %s; return 'w' end },"
        .. "update = function(state) %s end }"
      assert.equal("w0base1 hi1base1", run({ ["a.lua"] = mod:format(method, FAIL) }).lines)
    end
  end)

  it("keeps what the mods that are still on did to it", function()
    local mod = [[return { load = function(state)
      local Hero = state.hero.__index
      local hello = Hero.hello
      function Hero:hello() return hello(self) .. "%s" end
    end, update = function(state) %s end }]]
    local result = run { ["a.lua"] = mod:format("A", FAIL), ["b.lua"] = mod:format("B", "") }
    assert.equal("hiAB1base1 hiB2base1", result.lines)
  end)
end)

describe("a finalizer that a mod plants in the scene's class", function()
  local LITTER = "for _ = 1, 3 do Hero:new() end collectgarbage()"

  local function assert_blamed(finalizer, cause, limits)
    local result = modded.run({
      ["bad.lua"] = "return { load = function(state)\nstate.hero.__index.__gc = "
        .. finalizer
        .. " end }",
      ["good.lua"] = "return { wrap = { update = function(original, ...) original(...) end } }",
    }, 2, limits, { scene = (scene():gsub("for _, hook", LITTER .. " %0")) })
    assert.same({ 1, "hi1base1 hi2base1" }, { result.status, result.lines }, result.stderr)
    assert.matches("^graze: mod 'bad' is switched off: [^\n]*" .. cause, result.stderr)
    assert.not_matches("good' is", result.stderr)
  end

  it("is stopped when it hangs", function()
    for _, finalizer in ipairs {
      "function() while true do end end",
      "coroutine.wrap(function() while true do end end)",
    } do
      assert_blamed(finalizer, "stopped after", { "--time-limit", 0.1 })
    end
  end)

  it("has the mod's memory, and not the scene's", function()
    for _, hoard in ipairs {
      "for i = 1, 20 do kept[i] = ('x'):rep(1e6) end",
      "for _ = 1, 3e5 do kept = { kept } end",
      "while true do kept = { kept } end",
    } do
      local finalizer = "function() kept = kept or {}; " .. hoard .. " end"
      assert_blamed(finalizer, "the limit is 16 MiB", { "--memory-limit", 64, "--time-limit", 30 })
    end
  end)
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

describe("a mod", function()
  it("has weak tables", function()
    local mod = "local weak = setmetatable({ {} }, { __mode = 'v' });"
      .. "return { update = function(state) print(state.n > 1 and #weak) end }"
    local options = { scene = live.scene { update = "collectgarbage()" } }
    assert.equal("1 false 2 0", modded.run({ ["a.lua"] = mod }, 2, {}, options).lines)
  end)

  it("may be a megabyte of data, within a small share of memory", function()
    local rows = ("{ x = 1, y = 2, kind = 'tree', w = 3.5 },\n"):rep(25000)
    local mod = "local rows = {" .. rows .. "} return { load = function() print(#rows) end }"
    local result = modded.run({ ["a.lua"] = mod }, 0, { "--memory-limit", 100, "--time-limit", 60 })
    assert.equal("25000", result.lines, result.stderr)
  end)
end)

describe("the scene's setmetatable", function()
  it("has Lua's own errors", function()
    local result = host.run_scene("setmetatable({}, 1)", {})
    assert.matches("^main.lua:1: bad argument #2 to 'setmetatable' %(nil or table", result.stderr)
  end)
end)
