local hangs = require "tests.support.hangs"
local host = require "tests.support.host"
local live = require "tests.support.live"

local LIMITS = { "--time-limit", "0.1", "--memory-limit", "64" }

-- Frame 5 spoils the state and then runs the mistake, which is on line 4.
local function with_mistake(mistake)
  return live.scene {
    load = "state.ball = graze.World():add(graze.Circle(0, 0, 1))",
    update = mistake
      and "if state.n >= 5 then state.spoilt, state.ball.x = 1, 9; " .. mistake .. " end",
    show = "state.n, graze.frame(), state.spoilt, state.ball.x",
  }
end

local function survives(mistake, message, limits)
  local game <close> = live.start({ ["main.lua"] = with_mistake(mistake) }, limits or LIMITS)
  game:prints("^4\t")
  game:says(message)
  game:write("main.lua", with_mistake(nil))
  assert.equal("5\t5\tnil\t0.0", game:prints(".+"))
end

describe("a mistake is rolled back, and the next good save resumes:", function()
  it("an error", function()
    survives("state.a.b = 1", "^main.lua:4: attempt to index a nil value %(field 'a'%)")
  end)

  it("an error in draw", function()
    local function version(draw)
      return live.scene { draw = draw }
    end
    local game <close> =
      live.start { ["main.lua"] = version "if state.n == 3 then state.n = 50; error('x') end" }
    game:prints("^3$")
    game:says("^main.lua:6: x")
    game:write("main.lua", version "")
    assert.equal("3", game:prints(".+"))
  end)

  for _, hang in ipairs(hangs) do
    it(hang[1], function()
      survives(hang[2], "^main.lua:4: stopped after the time limit of 0.1 s")
    end)
  end

  local NO_HURRY = { "--time-limit", "30", "--memory-limit", "32" }

  it("runaway recursion", function()
    survives("local function f() return 1 + f() end f()", "^main.lua:4: stack overflow", {})
  end)

  it("coroutines that close each other without end", function()
    local chain = "local co; for _ = 1, 20000 do local inner = co; co = coroutine.create(function()"
      .. " local _ <close> = setmetatable({}, { __close = function() if inner then assert(coroutine.close(inner)) end end })"
      .. " coroutine.yield() end); coroutine.resume(co) end; assert(coroutine.close(co))"
    survives(chain, "stack overflow", { "--time-limit", "30" })
  end)

  it("runaway memory", function()
    survives(
      "local t = {}; while true do t[#t + 1] = {} end",
      "^main.lua:4: out of memory",
      NO_HURRY
    )
  end)

  it("runaway memory in a world", function()
    local fill = "local w = graze.World(); while true do pcall(w.add, w, graze.Circle(0, 0, 1)) end"
    survives(fill, "^main.lua:4: out of memory", NO_HURRY)
  end)

  it("one huge string", function()
    survives(
      "local _ = ('x'):rep(1 << 30)",
      "^main.lua:4: out of memory: the limit is 32 MiB",
      NO_HURRY
    )
  end)

  it("an error in a heap so large that it is seldom copied", function()
    local function version(mistake)
      return live.scene { load = "state.big = ('x'):rep(1e3):rep(3e4)", update = mistake }
    end
    local game <close> =
      live.start { ["main.lua"] = version "if state.n == 9 then state.n = 0; error('x') end" }
    game:prints("^8$")
    game:says("^main.lua:4: x")
    game:write("main.lua", version "")
    assert.equal("9", game:prints(".+"))
  end)

  it("an error in a scene that writes a file, with no frame written twice", function()
    local function version(mistake)
      return live.scene { update = mistake .. "io.open('log', 'a'):write(state.n, ' '):close()" }
    end
    local game <close> = live.start { ["main.lua"] = version "assert(state.n < 5);" }
    game:says("^main.lua:4: assertion failed")
    game:write("main.lua", version "")
    game:prints("^6$")
    assert.matches("^1 2 3 4 5 6 ", host.read(game.folder .. "/log"))
  end)

  it("an endless loop in the file that was just saved", function()
    local game <close> = live.start({ ["main.lua"] = live.scene { show = "'old'" } }, LIMITS)
    game:line()
    game:write("main.lua", "while true do end")
    game:says("^main.lua:1: stopped after")
    assert.equal("old", game:line())
  end)

  it("an error before the first frame", function()
    local game <close> = live.start { ["main.lua"] = "local = 1" }
    game:says("^main.lua:1: ")
    game:write("main.lua", live.scene {})
    assert.equal("1", game:prints(".+"))
  end)

  it("a long match while a file is open, by way of a replay", function()
    local function version(mistake)
      return live.scene { load = "state.log = io.tmpfile()", update = mistake }
    end
    local match = 'if state.n == 5 then ("a"):rep(60):find(("a*"):rep(30) .. "b") end'
    local game <close> = live.start({ ["main.lua"] = version(match) }, LIMITS)
    game:says("history is off while the scene holds an open file")
    game:prints("^4$")
    game:says("^main.lua:4: stopped after")
    game:write("main.lua", version "")
    assert.equal("5", game:prints(".+"))
  end)
end)

describe("the limits", function()
  it("end a headless run with status 1 #long", function()
    local result = host.run_scene(with_mistake "while true do end", { "--frames", 9 })
    assert.equal(1, result.status)
    assert.matches(
      "^main.lua:4: stopped after the time limit of 1.5 s.*%-%-time%-limit",
      result.stderr
    )
  end)

  it("leave room for a slow load and a long plain script #linux", function()
    local work = "local t = os.clock(); while os.clock() < t + 0.3 do end"
    assert.equal(
      "1\n",
      host.run_scene(live.scene { load = work }, { "--frames", 1, "--time-limit", 0.1 }).stdout
    )
    assert.equal(0, host.run_scene(work, { "--time-limit", 0.1 }).status)
    local longer = work:gsub("0%.3", "20")
    assert.matches("%-%-load%-limit", host.run_scene(longer, { "--load-limit", 0.1 }).stderr)
  end)

  it("do not count garbage", function()
    local source =
      "local keep = ('k'):rep(1e7); for i = 1, 200 do local _ = ('x'):rep(1e3):rep(1e3) .. i end print(#keep)"
    assert.equal("10000000\n", host.run_scene(source, { "--memory-limit", 24 }).stdout)
  end)

  it("do not count time that is spent stopped #long", function()
    local work = "print('in'); local t = os.clock(); while os.clock() < t + 0.15 do end"
    local game <close> = live.start(
      { ["main.lua"] = live.scene { update = work } },
      { "--time-limit", 1.5 }
    )
    game:prints("^in$")
    game.process:signal("STOP")
    host.sleep(2)
    game.process:signal("CONT")
    game:prints("^2$")
    assert.equal("", game.process:stderr())
  end)

  it("let Ctrl-C end a script that hangs", function()
    local folder = host.folder { ["main.lua"] = "print('in'); while true do end" }
    local process <close> = host.start { folder, "--headless", "--load-limit", 0 }
    process:wait_for("in")
    assert.equal(128 + 15, process:stop("TERM").status)
  end)
end)

describe("history", function()
  it("goes off, with a message, when a C module is loaded #linux", function()
    local game <close> = live.start { ["main.lua"] = live.scene { top = "require 'lfs'" } }
    game:says("history is off, as the scene loaded a C module")
    assert.equal(
      "new",
      game:save { ["main.lua"] = live.scene { top = "require 'lfs'", show = "'new'" } }
    )
  end)

  it("stays on for a file that is read and dropped", function()
    local game <close> =
      live.start { ["main.lua"] = live.scene { update = "io.open('main.lua'):read('a')" } }
    game:prints("^5$")
    assert.equal("", game.process:stderr())
  end)
end)
