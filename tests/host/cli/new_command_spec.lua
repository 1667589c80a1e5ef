local host = require "tests.support.host"

local function graze(folder, ...)
  return host.run({ ... }, { cwd = folder })
end

local function listing(folder)
  return host.execute({ "sh", "-c", "find . -type f | sort" }, { cwd = folder }).stdout
end

describe("graze new", function()
  it("writes a game that draws, in folders that it makes, with a test that passes", function()
    local folder, name = host.folder(), "jeux/mon café"
    assert.equal(0, graze(folder, "new", name).status)
    assert.equal(
      0,
      graze(folder, name, "--headless", "--frames", 1, "--screenshot", "a.png").status
    )
    assert.equal("#00bfff", host.read_png(folder .. "/a.png"):color(100, 240)) -- deepskyblue
    assert.matches("1 passed, 0 failed", graze(folder, "test", name).stdout)
  end)

  it("prints commands that work as typed, even for a folder named like a command", function()
    for _, name in ipairs({ "test", "it's mine" }) do
      local folder = host.folder()
      local commands = graze(folder, "new", name).stdout
      local play, test = commands:match("Play it: +graze ([^\n]+).*Test it: +graze ([^\n]+)")
      local script = ('"$0" %s --headless --frames 1 && "$0" %s'):format(play, test)
      assert.equal(0, host.execute({ "sh", "-c", script, host.binary }, { cwd = folder }).status)
    end
  end)

  it("writes a mod with a test that passes, which also fits a new game", function()
    local folder = host.folder()
    graze(folder, "new", ".")
    assert.equal(0, graze(folder, "new", "--mod", "mods/slow").status)
    assert.matches("2 passed, 0 failed", graze(folder, "test").stdout)
    assert.same(
      { status = 0, stdout = "", stderr = "" },
      graze(folder, ".", "--headless", "--frames", 2)
    )
  end)

  it("writes nothing where a file of the game exists, in any letter case #linux", function()
    for _, name in ipairs({ "main.lua", "Main.lua", "main_test.lua" }) do
      local folder = host.folder({ [name] = "mine" })
      local result = graze(folder, "new", ".")
      assert.equal(1, result.status)
      assert.matches(name .. " exists", result.stderr, 1, true)
      assert.equal("./" .. name .. "\n", listing(folder))
      assert.equal("mine", host.read(folder .. "/" .. name))
    end
  end)

  it("adds only the editor's set-up with --editor, and keeps the user's own", function()
    local folder = host.folder({ ["main.lua"] = "mine", [".luarc.json"] = "{}" })
    assert.equal(0, graze(folder, "new", "--editor", ".").status)
    assert.equal("mine{}", host.read(folder .. "/main.lua") .. host.read(folder .. "/.luarc.json"))
    assert.is_false(host.exists(folder .. "/main_test.lua"))
    assert.equal(host.read("scripts/types/draw.lua"), host.read(folder .. "/.graze/types/draw.lua"))
  end)

  it("refuses a file for a folder, a folder that it cannot make, and wrong usage", function()
    local folder = host.folder({ file = "mine" })
    assert.equal(1, graze(folder, "new", "file").status)
    assert.matches(
      "^graze: cannot write file/game/main.lua: [^\n]+\n$",
      graze(folder, "new", "file/game").stderr
    )
    for _, words in ipairs({ {}, { "" }, { "a", "b" }, { "--mods", "a" } }) do
      assert.equal(2, graze(folder, "new", table.unpack(words)).status)
    end
    assert.matches("^Usage: graze new", graze(folder, "new", "--help").stdout)
    assert.equal("./file\n", listing(folder))
  end)
end)
