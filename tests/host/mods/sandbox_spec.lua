local host = require "tests.support.host"
local live = require "tests.support.live"
local modded = require "tests.support.modded"

-- Runs statements in a mod's load, and gives what they print.
local function in_mod(body, others)
  local mods = others or {}
  mods["probe/mod.lua"] = "local graze = require 'graze'; return { load = function(state) "
    .. body
    .. " end }"
  local result = modded.run(mods, 0)
  assert.equal("", result.stderr)
  return result.lines
end

describe("a mod has no", function()
  for _, name in ipairs {
    "io",
    "package",
    "debug",
    "loadfile",
    "dofile",
    "collectgarbage",
    "SECRET",
    "_G.SECRET",
    "os.execute",
    "os.getenv",
    "os.remove",
    "os.exit",
    "string.dump",
    "('').dump",
    "coroutine.close",
    "graze.show_mods",
    "graze.quit",
    "graze.switch",
    "getmetatable('')",
    "getmetatable(state.ball)",
    "getmetatable(state.world)",
    "getmetatable(state.hero)",
    "getmetatable(state)",
  } do
    it(name, function()
      local source =
        "local graze = require 'graze'; return { load = function(state)\nprint(%s) end }"
      local result = modded.run({ ["a.lua"] = source:format(name) }, 0)
      local is_withheld = not (name:find "SECRET" or name:find "getmetatable")
      local warning = "graze: mods/a.lua:2: a mod cannot use '"
        .. name:gsub("%(''%)", "string")
        .. "'"
      if name == "getmetatable(state.hero)" then
        is_withheld = true
        warning = "graze: mods/a.lua:2: a mod cannot get a metatable that it did not set, "
          .. "so getmetatable gave nil"
      end
      assert.equal("nil", result.lines)
      assert.equal(is_withheld and warning or "", result.stderr:match "^[^;\n]*")
    end)
  end

  it("module but graze and its own", function()
    local names =
      "{ 'io', 'os', 'debug', 'lfs', 'main', '../../main', '...main', 'runtime.game.assets', 'host.files', '_G' }"
    assert.equal(
      ("false "):rep(9) .. "false",
      in_mod("for _, name in ipairs " .. names .. " do print((pcall(require, name))) end")
    )
  end)

  it("way to run bytecode", function()
    local result = modded.run {
      ["bad/mod.lua"] = "require 'evil'",
      ["bad/evil.lua"] = string.dump(load "print('ran')"),
    }
    assert.equal("1:1 2:2", result.lines)
    assert.matches("compiled Lua", result.stderr)
  end)

  it("__gc, and sets metatables only on its own tables", function()
    local body = [[
      for _, try in ipairs {
        function() setmetatable({}, { __gc = print }) end,
        function() setmetatable({}, { __gc = false }) end,
        function() setmetatable(state, {}) end,
        function() setmetatable(state.hooks, {}) end,
        function() setmetatable(state.hero, nil) end,
        function() assert(state.world.__index.add) end,
        function() assert(state.ball.__index) end,
      } do print((pcall(try))) end
      local class = { __index = { own = 1 } }
      local object = setmetatable({}, class)
      print(object.own, getmetatable(object) == class, setmetatable(object, nil).own)]]
    assert.equal(("false "):rep(7) .. "1 true nil", in_mod(body))
  end)
end)

describe("Lua's standard library, in a mod,", function()
  it("has each global of the reference manual, or says by name that it is withheld", function()
    local names = [[_G _VERSION assert collectgarbage coroutine debug dofile error getmetatable io
      ipairs load loadfile math next os package pairs pcall print rawequal rawget rawlen rawset
      require select setmetatable string table tonumber tostring type utf8 warn xpcall]]
    local source = "for name in ([[%s]]):gmatch '%%S+' do if not _G[name] then print(name) end end"
    local result = modded.run({ ["a.lua"] = source:format(names) .. " return {}" }, 0)
    local reported = {}
    for name in result.stderr:gmatch "cannot use '(%w+)'" do
      reported[#reported + 1] = name
    end
    assert.equal("collectgarbage debug dofile io loadfile package warn", result.lines)
    assert.equal(result.lines, table.concat(reported, " "))
  end)

  it("has rawset, which passes __newindex by", function()
    local body = "local t = setmetatable({}, { __newindex = error }); print(rawset(t, 'a', 1).a)"
    assert.equal("1", in_mod(body))
  end)
end)

describe("a metatable that the scene sets on a mod's table", function()
  it("is hidden from the mod", function()
    local scene =
      live.scene { load = "function state.adopt(t) return setmetatable(t, { __index = {} }) end" }
    local mod = "return { load = function(s) local t = s.adopt(setmetatable({}, {}));"
      .. "print(getmetatable(t), (pcall(setmetatable, t, nil))) end }"
    assert.equal("nil false", modded.run({ ["a.lua"] = mod }, 0, {}, { scene = scene }).lines)
  end)
end)

describe("what a mod changes in its libraries", function()
  it("is seen neither by the scene nor by another mod", function()
    local check =
      "print(('a'):upper(), string.upper('a'), math.floor(1.5), type(graze.Circle), type(graze.draw.fill), LEAK)"
    local result = modded.run({
      ["lib.lua"] = "return { exports = { deep = { n = 1 } } }",
      ["m.lua"] = [[local graze = require "graze"; require("lib").deep.n = 2
        string.upper, math.floor, graze.Circle, graze.draw.fill, LEAK = nil, nil, nil, nil, 1
        return { requires = { "lib" } }]],
      ["n.lua"] = "local graze = require 'graze'; print(require('lib').deep.n); "
        .. check
        .. "; return { requires = { 'lib' } }",
    }, 0, {}, { scene = live.scene { load = check } })
    assert.equal("1" .. (" A A 1 function function nil"):rep(2), result.lines)
  end)

  it("does not change the scene's random numbers", function()
    local options = { scene = live.scene { show = "math.random(1e9)" } }
    local plain = modded.run({}, 3, {}, options).lines
    local mod = "return { update = function() math.randomseed(1); math.random() end }"
    assert.equal(plain, modded.run({ ["a.lua"] = mod }, 3, {}, options).lines)
  end)
end)

describe("a mod's paths", function()
  local picture = host.read("assets/circle.png")
  local TILESET = '<tileset name="t" tilewidth="8" tileheight="8" tilecount="0"/>'

  local function map_with(tileset)
    local map = '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">'
    return map .. ('<tileset firstgid="1" source="%s"/></map>'):format(tileset)
  end

  local function run(mod, scene, more)
    local folder = host.folder {
      ["outside.png"] = picture,
      ["outside.lua"] = "print('outside ran'); return {}",
      ["outside.tsx"] = TILESET,
      ["game/main.lua"] = scene or modded.SCENE,
      ["game/scenes.png"] = picture,
      ["game/mods/m/own.png"] = picture,
    }
    host.write(folder .. "/game/mods/m/mod.lua", (mod:gsub("ROOT", folder)))
    for name, text in pairs(more or {}) do
      host.write(folder .. "/" .. name, text)
    end
    for link, target in pairs {
      ["link.png"] = "/outside.png",
      ["link.lua"] = "/outside.lua",
      up = "",
    } do
      assert(require("lfs").link(folder .. target, folder .. "/game/mods/m/" .. link, true))
    end
    return host.run { folder .. "/game", "--headless", "--frames", 1 }
  end

  local TRY = [[
    local graze = require "graze"
    local function try(path) io_count = (io_count or "") .. (pcall(graze.draw.image_size, path) and "y" or "n") end
    local function try_all()
      for _, path in ipairs { "own.png", "scenes.png", "../outside.png", "../../../outside.png", "..\\outside.png",
        "ROOT/outside.png", "link.png", "up/outside.png", "x/../../outside.png", "own.png\0" } do try(path) end
      print(io_count, (pcall(require, "link")), (pcall(require, "up.outside")))
    end]]

  it(
    "reach its own files and the scene's, and nothing by .., an absolute path or a link",
    function()
      assert.matches("^yynnnnnnnn\tfalse\tfalse\n", run(TRY .. " return { load = try_all }").stdout)
    end
  )

  it("are as narrow when the scene calls the mod", function()
    local result = run(TRY .. " return { load = function(state) state.hooks[1] = try_all end }")
    assert.matches("^yynnnnnnnn\tfalse\tfalse\n", result.stdout)
  end)

  it("do not narrow the scene's", function()
    local scene = live.scene { show = "(graze.draw.image_size('../outside.png'))" }
    assert.equal("64\n", run("return {}", scene).stdout)
  end)

  it("are as narrow inside a map that it gives the scene", function()
    local scene = live.scene { load = "graze.map.load('level.tmx')" }
    local maps = {
      ["game/level.tmx"] = map_with "../outside.tsx",
      ["game/mods/m/level.tmx"] = map_with "../outside.tsx",
    }
    local result = run("return {}", scene, maps)
    assert.equal("1\n", result.stdout)
    assert.matches("mod 'm' is switched off: .*a mod reaches only", result.stderr)
  end)
end)

describe("a zip that unpacks beyond the limit", function()
  it("is refused unread", function()
    local bytes =
      host.read(modded.zip("bad.zip", { ["mod.lua"] = "return {}", big = ("0"):rep(1000) }))
    -- Claims a gibibyte, in the entry's header and in the directory.
    local claimed, count =
      bytes:gsub(string.pack("<I4I2", 1000, 3), string.pack("<I4I2", 1 << 30, 3))
    assert.equal(2, count)
    local result = modded.run { ["bad.zip"] = claimed }
    assert.equal("1:1 2:2", result.lines)
    assert.matches("mod 'bad' is switched off: .*more than the limit of 256 MiB", result.stderr)
  end)
end)
