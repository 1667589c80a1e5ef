-- What a mod takes outside the Lua heap: assets, marks and painting.
local host = require "tests.support.host"
local live = require "tests.support.live"
local modded = require "tests.support.modded"
local screen = require "tests.support.screen"

local DOT = screen.png(1, 1, function()
  return 255, 0, 0
end)

-- 4 MiB once it is decoded; a mod has 16 MiB under SMALL.
local LARGE = screen.png(1024, 1024, function()
  return 0, 0, 0
end)
local SMALL = { "--memory-limit", 64, "--time-limit", 30 }

local function with_copies(files, pattern, count, bytes)
  for i = 1, count do
    files[pattern:format(i)] = bytes
  end
  return files
end

local function loading(count)
  return ("for i = 1, %d do require('graze').draw.image_size(i .. '.png') end"):format(count)
end

local function assert_off(result, lines, pattern)
  assert.same({ 1, lines }, { result.status, result.lines }, result.stderr)
  assert.matches("graze: mod 'bad' is switched off: " .. pattern, result.stderr)
  assert.equal(1, select(2, result.stderr:gsub("switched off", "")))
end

describe("a mod's assets", function()
  local function run(body, count, bytes)
    local mods = { ["bad/mod.lua"] = "return { load = function() " .. body .. " end }" }
    return modded.run(with_copies(mods, "bad/%d.png", count, bytes), 1, SMALL)
  end

  it("count against its memory", function()
    assert.equal("", run(loading(3), 3, LARGE).stderr)
    assert_off(run(loading(5), 5, LARGE), "1:1", "mods/bad/mod.lua:1: .*limit .*16 MiB")
    local hoard = "; kept = {}; for i = 1, 6 do kept[i] = ('x'):rep(1 << 20) end"
    assert.equal("", run(hoard, 0).stderr)
    assert_off(run(loading(3) .. hoard, 3, LARGE), "1:1", "mods/bad/mod.lua:1: out of memory")
  end)

  it("are the mod's though the scene loads them, and the scene's though a mod does", function()
    local function options(bytes, load)
      return { scene = live.scene { load = load }, files = with_copies({}, "%d.png", 5, bytes) }
    end
    local skin = with_copies({ ["bad/mod.lua"] = "return {}" }, "bad/%d.png", 5, LARGE)
    assert_off(modded.run(skin, 1, SMALL, options(DOT, loading(5))), "1", ".*limit of 16 MiB")
    local user = { ["a.lua"] = "return { load = function() " .. loading(5) .. " end }" }
    assert.equal("", modded.run(user, 1, SMALL, options(LARGE)).stderr)
  end)

  -- It writes 16,000 files.
  it("leave the scene room for its own, however many they are #long", function()
    local greedy = [[return { load = function()
      local count = 0
      while pcall(require("graze").draw.image_size, "NAME/" .. count + 1 .. ".png") do count = count + 1 end
      print(count)
    end }]]
    local mods = {}
    for name, count in pairs { a = 4097, b = 4096, c = 4096, d = 4096, e = 1 } do
      mods[name .. "/mod.lua"] = greedy:gsub("NAME", name)
      with_copies(mods, name .. "/" .. name .. "/%d.png", count, DOT)
    end
    local scene = live.scene { show = "(graze.draw.image_size('own.png'))" }
    local result = modded.run(mods, 1, SMALL, { scene = scene, files = { ["own.png"] = DOT } })
    assert.same({ 0, "4096 4096 4096 4096 0 1" }, { result.status, result.lines })
  end)

  it("are let go when it is switched off, so that it can be fixed", function()
    local function mod(body)
      return "return { update = function(state) " .. body .. " end }"
    end
    local files = { ["main.lua"] = live.scene { show = "state.size" } }
    files["mods/bad/mod.lua"] = mod(loading(5))
    local game <close> = live.start(with_copies(files, "mods/bad/%d.png", 6, LARGE), SMALL)
    game:says("mod 'bad' is switched off")
    game:write("mods/bad/mod.lua", mod "state.size = require('graze').draw.image_size('6.png')")
    game:prints("^1024$")
  end)
end)

describe("a mod that draws too much", function()
  -- 800 x 480 is 384,000 pixels, of the 1,000 million that a frame may have.
  local function clearing(times)
    return ("for _ = 1, %d do require('graze').draw.clear('red') end"):format(times)
  end

  it("does not use up what the scene and other mods may draw", function()
    local result = modded.run({
      ["a.lua"] = "return { wrap = { draw = function(original, state) "
        .. clearing(2000)
        .. " original(state) end } }",
      ["b.lua"] = "return { draw = function() " .. clearing(2000) .. " end }",
    }, 1, {}, { scene = live.scene { draw = clearing(2000) } })
    assert.same({ 0, "" }, { result.status, result.stderr })
  end)

  it("has a quarter of the room for marks", function()
    local dots = "return { draw = function() local list = {}; for i = 1, 2e5 do list[i] = 1 end\n"
      .. "for _ = 1, 12 do require('graze').draw.sprites('dot.png', list) end end }"
    local result = modded.run(
      { ["bad.lua"] = dots },
      1,
      { "--time-limit", 30 },
      { files = { ["dot.png"] = DOT } }
    )
    assert_off(result, "1:1", "mods/bad.lua:2: too much drawing in one frame: the limit is 64 MiB")
  end)

  it("is blamed though it has the scene do the drawing", function()
    local mod = "return { wrap = { draw = function(original, s) original(s); original(s) end } }"
    local options = { scene = live.scene { draw = clearing(2000) } }
    assert_off(modded.run({ ["bad.lua"] = mod }, 1, {}, options), "1", "with it the scene fails")
  end)
end)

describe("marks that are quick to record and slow to paint", function()
  local SCENE = live.scene { draw = "graze.draw.clear('#00ff00')" }
  local COMPLAINT = "mods/bad.lua: what it draws takes longer to paint than the time limit"

  local function rings(count)
    return ("for _ = 1, %d do draw.circle(400, 240, 240, '#ff000080', 0.01) end"):format(count)
  end

  local function mod(body)
    return "local draw = require('graze').draw; return { draw = function() " .. body .. " end }"
  end

  it("switch their mod off, and the screenshot is taken without it", function()
    local mods =
      { ["bad.lua"] = mod(rings(50000)), ["z.lua"] = mod "draw.rect(0, 0, 9, 9, 'blue')" }
    local result = modded.run(
      mods,
      1,
      { "--screenshot", "s.png", "--time-limit", 0.3 },
      { scene = SCENE }
    )
    assert_off(result, "1", COMPLAINT)
    local picture = host.read_png(result.folder .. "/s.png")
    assert.same({ "#00ff00", "#0000ff" }, { picture:color(400, 0), picture:color(4, 4) })
  end)

  it("switch their mod off in a window #long", function()
    local display <close> = host.display()
    local files = { ["main.lua"] = SCENE, ["mods/bad.lua"] = mod(rings(50000)) }
    local game <close> = live.start(files, { "--time-limit", 0.3 }, { env = display.env })
    game:says("mod 'bad' is switched off: " .. COMPLAINT)
    game:prints("^20$")
  end)

  it("are all in the screenshot if they are the scene's #long", function()
    local draw = "local draw = graze.draw; " .. rings(3000) .. " draw.rect(0, 0, 9, 9, 'blue')"
    local result = modded.run(
      { ["a.lua"] = mod "draw.rect(20, 0, 9, 9, 'red')" },
      1,
      { "--screenshot", "s.png", "--time-limit", 0.3 },
      { scene = live.scene { draw = draw } }
    )
    assert.same({ 0, "" }, { result.status, result.stderr })
    local picture = host.read_png(result.folder .. "/s.png")
    assert.same({ "#0000ff", "#ff0000" }, { picture:color(4, 4), picture:color(24, 4) })
  end)
end)
