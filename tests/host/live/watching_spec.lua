-- No save is missed, however soon it follows the game's reading of the file.
local live = require "tests.support.live"

local START = "local function start(state) local file <close> = assert(io.open '2.txt');"
  .. "local x = assert(file:read 'n', 'no number'); state.world = graze.World();"
  .. "state.door = state.world:add(graze.Rect(x, 0, 8, 8)) end"

-- Keeps the game where it is until the file "go" exists, without reading that.
local WAIT = "print 'waiting'; repeat until os.rename('go', 'go')"

describe("a save is taken in, though the game has only just read", function()
  local function check(parts, name, before, after, expected)
    local files = { ["main.lua"] = live.scene(parts), [name] = before }
    local game <close> = live.start(files, { "--time-limit", "0", "--load-limit", "0" })
    game:prints "^waiting$"
    game:write(name, after)
    game:write("go", "")
    game:says "^graze: reloaded"
    assert.equal(expected, game:line())
  end

  it("the text file of a later level", function()
    local update = "if state.n == 1 then start(state); " .. WAIT .. " end"
    check({ top = START, update = update, show = "state.door.x" }, "2.txt", "5", "6", "6.0")
  end)

  it("the text file of the first level", function()
    local parts = { top = START, load = "start(state); " .. WAIT, show = "state.door.x" }
    check(parts, "2.txt", "5", "6", "6.0")
  end)

  it("a module", function()
    local parts = { top = "local util = require 'util'", load = WAIT, show = "util.x" }
    check(parts, "util.lua", "return { x = 5 }", "return { x = 6 }", "6")
  end)

  it("a file that it runs by dofile", function()
    local parts = { top = "local x = dofile 'x.lua'", load = WAIT, show = "x" }
    check(parts, "x.lua", "return 5", "return 6", "6")
  end)
end)

describe("a text file that stops the game", function()
  local SOURCE = live.scene {
    top = START,
    update = "if state.n == 3 then start(state) end",
    show = "state.n, state.door and state.door.x",
  }

  for name, text in pairs { ["is put right"] = "x", ["is written at last"] = false } do
    it(name .. ", and play goes on", function()
      local game <close> = live.start { ["main.lua"] = SOURCE, ["2.txt"] = text or nil }
      game:prints "^2\t"
      game:says "^main.lua:1: "
      game:write("2.txt", "6")
      assert.equal("3\t6.0", game:prints ".+")
      game:says "^graze: reloaded"
      assert.equal(0, game:count_said "replaying")
      assert.matches(" 7.0$", game:save { ["2.txt"] = "7" })
    end)
  end

  it("is another program's mail again, once play goes on", function()
    local source = live.scene {
      update = "local file <close> = io.open 'mail.txt'; state.x = file:read 'n' or state.x + 0",
      show = "state.x",
    }
    local game <close> = live.start { ["main.lua"] = source, ["mail.txt"] = "x" }
    game:says "^main.lua:4: "
    assert.equal("1", game:save { ["mail.txt"] = "1" })
    game:write("mail.txt", "2")
    game:prints "^2$"
    -- A save is taken in two frames after it is made.
    for _ = 1, 5 do
      game:line()
    end
    assert.equal(1, game:count_said "reloaded")
  end)
end)
