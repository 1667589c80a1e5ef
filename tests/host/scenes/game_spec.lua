-- Switching scenes, and saved progress.
local host = require "tests.support.host"
local live = require "tests.support.live"

local TITLE = live.scene {
  update = "if state.n == 2 then graze.switch('levels/one', { lives = 3 }) end",
  show = "'title', state.n",
}

local function level(label, load)
  return ([[
    local graze = require "graze"
    return {
      width = 64, height = 32,
      load = function(state, data) state.lives, state.n = data.lives, 0; %s end,
      update = function(state) state.n = state.n + 1; print(%q, state.lives, state.n > 2 or state.n) end,
    }]]):format(load or "", label)
end

describe("graze.switch", function()
  local files = { ["levels/one.lua"] = level "level" }

  it("starts the next scene with a new state, its data and its own size", function()
    local result = host.run_scene(
      TITLE,
      { "--frames", 3, "--screenshot", "s.png" },
      { files = files }
    )
    assert.equal("title\t1\ntitle\t2\nlevel\t3\t1\n", result.stdout)
    assert.equal(64, host.read_png(result.folder .. "/s.png").width)
  end)

  it("can be rewound", function()
    local input = host.file("in.txt", "4 down f3\n5 down f3\n5 up f3\n6 down f2\n")
    local result = host.run_scene(TITLE, { "--frames", 5, "--input", input }, { files = files })
    assert.equal("title\t1\ntitle\t2\nlevel\t3\t1\ntitle\t2\nlevel\t3\t1\n", result.stdout)
  end)

  it("leaves the next scene open to edits, of its load too", function()
    local game <close> = live.start { ["main.lua"] = TITLE, ["levels/one.lua"] = level "old" }
    game:prints("^old\t3\ttrue")
    assert.equal("new 3 true", game:save { ["levels/one.lua"] = level "new" })
    assert.equal("new 9 true", game:save { ["levels/one.lua"] = level("new", "state.lives = 9") })
  end)

  describe("and then a save", function()
    local function game_of(changes)
      local values = { LIVES = 3, BONUS = 0, FIRST = 10, SHOWN = 1, DRAWN = 1 }
      local sources = {
        ["main.lua"] = live.scene {
          top = "local shared, lives, clock = require 'shared', LIVES, 0",
          load = "state.lives, shared.font = lives + BONUS, {}",
          update = "clock = clock + DRAWN; graze.storage.write('best', 5);"
            .. "if state.n == 2 then graze.switch('level', { lives = state.lives, room = 1 }) end",
        },
        ["shared.lua"] = "return {}",
        ["level.lua"] = [[
          local graze, shared = require "graze", require "shared"
          local scene = { settings = { shown = SHOWN }, prizes = { FIRST, 20 } }
          function scene.load(state, data)
            state.lives, state.room, state.font = data.lives, data.room, assert(shared.font)
            state.score = (data.score or 0) + scene.prizes[data.room] + graze.storage.read("best")
          end
          function scene.update(state)
            if state.room == 1 then return graze.switch("level", { lives = state.lives, room = 2, score = state.score }) end
            print("room 2", state.lives, state.score, scene.settings.shown)
          end
          return scene]],
      }
      for name, source in pairs(sources) do
        sources[name] = source:gsub("%u%u+", function(word)
          return changes[word] or values[word]
        end)
      end
      return sources
    end

    for name, case in pairs {
      ["replays if an earlier scene's load has changed"] = { { BONUS = 4 }, "7 40 1", 1 },
      ["replays if a constant of that load has"] = { { LIVES = 5 }, "5 40 1", 1 },
      ["replays if only an earlier visit to this scene has"] = { { FIRST = 11 }, "3 41 1", 1 },
      ["keeps state if an earlier scene's update has changed"] = { { DRAWN = 2 }, "3 40 1", 0 },
      ["keeps state if the loads build the same"] = { { SHOWN = 2 }, "3 40 2", 0 },
    } do
      it(name, function()
        local options = { env = { XDG_DATA_HOME = host.folder {} } }
        local game <close> = live.start(game_of {}, { "--headless", "--watch" }, options)
        game:prints("^room 2\t3\t40\t1$")
        assert.equal("room 2 " .. case[2], game:save_together(game_of(case[1])))
        assert.equal(case[3], game:count_said "replaying")
      end)
    end
  end)

  describe("with --set", function()
    local function run(assignment)
      local later =
        "local s = { settings = { speed = 1 } }; function s.update() print(s.settings.speed) end; return s"
      local options = { files = { ["levels/one.lua"] = later } }
      local result = host.run_scene(TITLE, { "--frames", 3, "--set", assignment }, options)
      return { result.status, result.stdout:match("([^\n]*)\n$"), result.stderr }
    end

    it("sets a setting of the later scene that it names", function()
      assert.same({ 0, "7", "" }, run "one:speed=7")
    end)

    it("tells of a setting that this scene lacks, and of a scene that never ran", function()
      local lacks =
        "graze: --set one:sped=7: the scene has no setting 'sped' (did you mean 'speed'?)\n"
      assert.same({ 2, "1", lacks }, run "one:sped=7")
      local unused = "graze: --set two:speed=7 was not used: no scene named 'two' ran\n"
      assert.same({ 0, "1", unused }, run "two:speed=7")
    end)
  end)

  it("tells of a mod that fits only the later scene", function()
    local later = { ["levels/one.lua"] = "return { settings = { speed = 1 } }" }
    local result = host.run_scene(
      TITLE,
      { "--frames", 3, "--mod", "double-speed" },
      { files = later }
    )
    assert.matches(
      "switched off: .*mod.scenes\ngraze: mod 'double%-speed' now fits, and is on\n$",
      result.stderr
    )
  end)

  it("names a scene that is not there", function()
    assert.matches(
      "^main.lua:4: no such scene: 'levels/one'",
      host.run_scene(TITLE, { "--frames", 3 }).stderr
    )
  end)
end)

describe("graze.storage", function()
  local COUNT_RUNS = live.scene {
    rules = "scene.id = 'my game'",
    load = "state.saved, state.problem = graze.storage.read('progress');"
      .. "graze.storage.write('progress', { runs = (state.saved and state.saved.runs or 0) + 1 })",
    show = "graze.storage.read('progress').runs, state.problem",
  }
  local home

  local function run(args)
    return host.run_scene(
      COUNT_RUNS,
      { "--frames", 1, table.unpack(args or {}) },
      { env = { XDG_DATA_HOME = home } }
    )
  end

  before_each(function()
    home = host.folder {} .. "/new"
  end)

  it("keeps a value from one run to the next", function()
    assert.equal("1\tnil\n", run().stdout)
    assert.equal("2\tnil\n", run().stdout)
  end)

  it("is replayed from a recording, which leaves the real save alone", function()
    local recording = host.file("run.txt", "")
    run()
    assert.equal("2\tnil\n", run({ "--record", recording }).stdout)
    run()
    assert.equal("2\tnil\n", run({ "--input", recording }).stdout)
    assert.equal("4\tnil\n", run().stdout)
  end)

  it("reports a damaged save, and keeps its bytes", function()
    local file = home .. "/graze/my%20game/progress.save"
    host.write(file, "damaged")
    assert.matches("^1\tcannot read .*progress.save", run().stdout)
    assert.equal("damaged", host.read(file .. ".unreadable"))
  end)

  it("refuses a name that is a path", function()
    local result = host.run_scene(live.scene { load = "graze.storage.write('../x', 1)" })
    assert.matches("^main.lua:3: bad argument #1 to 'write'", result.stderr)
  end)
end)
