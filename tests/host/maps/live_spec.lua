local host = require "tests.support.host"
local maps = require "tests.support.maps"

local SCENE = [[
local graze = require "graze"
local scene = {}
function scene.load(state)
  state.map, state.world = graze.map.load("level.tmx"), graze.World()
  state.map:add_to(state.world)
end
function scene.update(state)
  print("solids " .. #state.world)
end
function scene.draw(state)
  state.map:draw()
end
return scene]]

local function level(cells)
  return maps.tmx(3, 1, '<tileset firstgid="1" source="set.tsx"/>' .. maps.layer("a", cells))
end

local function tileset(solid_id)
  return maps.tileset(('<tile id="%d">%s</tile>'):format(solid_id, maps.flag("solid")))
end

describe("a running scene", function()
  it("takes up a saved map or tileset, and outlives a broken one", function()
    local files = { ["main.lua"] = SCENE, ["level.tmx"] = level("1,2,2"), ["set.tsx"] = tileset(0) }
    local folder = maps.folder(files)
    local game <close> = host.start({ "main.lua", "--headless", "--watch" }, { cwd = folder })
    game:wait_for("solids 1")
    host.write(folder .. "/set.tsx", tileset(1))
    game:wait_for("solids 2")
    host.write(folder .. "/level.tmx", level("2,2,2"):sub(1, -20))
    game:wait_for("level.tmx:%d+: the file is cut off", "stderr")
    host.write(folder .. "/level.tmx", level("2,2,2"))
    game:wait_for("solids 3")
    assert.is_true(game:running())
  end)
end)
