-- The files that `make love` gives, where people will put them.
local host = require "tests.support.host"

local function dropped_into(files)
  local folder = host.folder(files)
  assert.equal(0, host.execute({ "cp", "-R", host.build .. "/love/.", folder }).status)
  return folder
end

-- Holds the right arrow for 100 frames, and then saves a picture.
local DRIVER = [[
  require "example"
  local update, frames = love.update, 0
  love.keyboard.isDown = function(key) return key == "right" end
  function love.update()
    for _ = 1, frames < 10 and 10 or 0 do update() end
    frames = frames + 1
    if frames == 10 then
      love.graphics.captureScreenshot(function(image)
        io.open("shot.png", "wb"):write(image:encode("png"):getString())
        love.event.quit()
      end)
    end
  end
  function love.errorhandler(message) io.stderr:write(message) os.exit(1) end]]

local USES = [[
  local graze, bump = require "graze", require "graze.bump"
  local world = bump.newWorld()
  world:add("hero", 0, 0, 10, 10) world:add("floor", -50, 30, 200, 10)
  local x, y = world:move("hero", 20, 40)
  local ball = graze.Circle(0, 0, 1)
  for i = 1, 1000 do ball.x = ball.x + i end
  local _, message = pcall(function() ball.x = "left" end)
  local many = graze.World()
  for i = 1, 5000 do many:add(graze.Circle(3 * i, 0, 1), { sensor = true }) end
  local hits = select(3, many:move(many:add(graze.Circle(-5, 0, 1)), 20000, 0))
  io.write(x, " ", y, " ", graze.restore(graze.snapshot(ball)).x, " ", #hits, " ", message)]]

local EXPECTED = "20 20 500500 5000 main.lua:7: x must be a number, got string"

describe("the module for LÖVE", function()
  it("runs the example: the hero climbs the slope", function()
    local example = host.read(host.root .. "/examples/love/main.lua")
    local folder = dropped_into { ["main.lua"] = DRIVER, ["example.lua"] = example }
    local display <close> = host.display()
    local env = { DISPLAY = display.env.DISPLAY, ALSOFT_DRIVERS = "null" }
    local result = host.execute({ "love", "." }, { cwd = folder, env = env })
    assert.equal(0, result.status, result.stderr)
    -- 100 frames at 4 pixels from x = 40, less what the slope takes, and on top of the hill.
    local picture, left = host.read_png(folder .. "/shot.png"), nil
    for x = picture.width - 1, 0, -1 do
      left = picture:color(x, 400) == "#ff6666" and x or left
    end
    assert.near(440, left, 20)
  end)

  it("works in LuaJIT, on Linux and on Windows", function()
    local folder = dropped_into { ["main.lua"] = USES }
    assert.equal(EXPECTED, host.execute({ "luajit", "main.lua" }, { cwd = folder }).stdout)
    local luajit = host.build .. "/luajit-windows/luajit/src/luajit.exe"
    assert.equal(EXPECTED, host.execute({ "wine", luajit, "main.lua" }, { cwd = folder }).stdout)
  end)
end)
