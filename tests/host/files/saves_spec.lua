local lfs = require "lfs"
local host = require "tests.support.host"
local live = require "tests.support.live"

describe("a save", function()
  local home, folder

  local function run(load, ...)
    local source =
      live.scene { rules = "scene.id = 'g'", load = "local s = graze.storage;" .. load }
    return host.run_scene(source, { "--frames", 0, ... }, { env = { XDG_DATA_HOME = home } })
  end

  local function listing()
    local names = {}
    for name in lfs.dir(folder) do
      names[#names + 1] = name:find "%a" and name or nil
    end
    table.sort(names)
    return table.concat(names, " ")
  end

  before_each(function()
    home = host.folder()
    folder = home .. "/graze/g/"
  end)

  it("clears away what killed writes have left", function()
    for _, name in ipairs { "a.save.new", "a.save.new~", ".graze-77.draft", "notes.new" } do
      host.write(folder .. name, "half")
    end
    run "s.write('a', 1)"
    assert.equal("a.save notes.new", listing())
  end)

  -- It moves a gibibyte, which takes seconds.
  it("that is too large to read back is refused, and the old one stays #long", function()
    run "s.write('a', 'good')"
    local result = run(
      "print(s.write('a', ('x'):rep(1 << 20):rep(257))); print(s.read 'a')",
      "--memory-limit",
      2000,
      "--history-limit",
      0
    )
    assert.matches("^nil\t[^\n]*limit of 256 MiB\ngood\n$", result.stdout)
    assert.equal("good\n", run("print(s.read 'a')").stdout)
  end)

  it("that is damaged is kept, as is each one before it", function()
    for _, bytes in ipairs { "first", "second" } do
      host.write(folder .. "a.save", bytes)
      run "s.write('a', 1)"
    end
    assert.equal("first", host.read(folder .. "a.save.unreadable"))
    assert.equal("second", host.read(folder .. "a.save.unreadable-2"))
  end)

  it("that could not be written is not read back, in the run or in its replay", function()
    host.write(home .. "/graze", "a file, where the folder should be")
    local load, recording = "print(s.write('a', 5)); print((s.read 'a'))", host.file("r.txt", "")
    local first = run(load, "--record", recording).stdout
    assert.matches("^nil\t[^\n]*a.save: [^\n]*\nnil\n$", first)
    home = host.folder()
    assert.equal(first, run(load, "--input", recording).stdout)
  end)

  it("that could not be read gives its replay the same message", function()
    host.write(folder .. "a.save", "damaged")
    local recording = host.file("r.txt", "")
    local first = run("print(s.read 'a')", "--record", recording).stdout
    assert.matches("^nil\tcannot read .*a%.save: not a snapshot", first)
    assert.equal(first, run("print(s.read 'a')", "--input", recording).stdout)
  end)
end)
