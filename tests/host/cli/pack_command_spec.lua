local host = require "tests.support.host"

local GAME = [[
local graze = require "graze"
local scene = { width = 8, height = 8, settings = { word = "plain" } }
function scene.load()
  print(require "lib.greeting", scene.settings.word, graze.storage.read("runs"))
  graze.storage.write("runs", 1)
end
function scene.draw() graze.draw.image("art/é é.png", 0, 0) end
return scene
]]

local function new_game(files)
  local folder = host.folder(files) .. "/"
  host.write(folder .. "game/main.lua", GAME)
  host.write(folder .. "game/lib/greeting.lua", 'return "hello"')
  host.write_png(folder .. "game/art/é é.png", 8, 8, function()
    return 10, 20, 30
  end)
  return folder
end

local function pack(folder, ...)
  return host.run({ "pack", ... }, { cwd = folder })
end

local function play(binary, saves, ...)
  local env = { XDG_DATA_HOME = saves or host.folder() }
  return host.run({ "--headless", "--frames", 1, ... }, { binary = binary, env = env })
end

describe("graze pack", function()
  it(
    "makes one file that runs with its modules and images when the folder is gone #linux",
    function()
      local folder = new_game()
      assert.equal(0, pack(folder, "game/", "-o", "my game").status)
      host.execute({ "rm", "-r", folder .. "game" })
      local result = play(folder .. "my game", nil, "--screenshot", folder .. "shot.png")
      assert.same({ status = 0, stdout = "hello\tplain\tnil\tnil\n", stderr = "" }, result)
      assert.equal("#0a141e", host.read_png(folder .. "shot.png"):color(4, 4))
    end
  )

  it("holds a zip that other tools read, with no tests, hidden files or earlier packs", function()
    local folder = new_game({ ["game/a_test.lua"] = "", ["game/.git/a"] = "", ["game/empty"] = "" })
    host.execute({ "ln", "-s", "..", folder .. "game/lib/loop" })
    pack(folder, "game", "-o", "game/play")
    local first = host.read(folder .. "game/play")
    assert.equal(0, pack(folder, "game", "-o", "game/play").status)
    assert.is_true(first == host.read(folder .. "game/play"))
    assert.equal(0, host.execute({ "unzip", "-t", folder .. "game/play" }).status)
    local in_utf8 = { env = { LC_ALL = "C.UTF-8" } }
    local names = host.execute({ "unzip", "-Z1", folder .. "game/play" }, in_utf8).stdout
    assert.equal("art/é é.png\nempty\nlib/greeting.lua\nmain.lua\n", names)
  end)

  it("makes a page, as a folder or a zip, and leaves earlier pages out of it", function()
    local runtime = { ["index.html"] = "{{name}}", ["graze.js"] = "", ["graze.wasm"] = "" }
    runtime["LICENSES.txt"] = ""
    local folder = new_game()
    for name, text in pairs(runtime) do
      host.write(folder .. "runtimes/web/" .. name, text)
    end
    local options = { cwd = folder, env = { GRAZE_RUNTIMES = "runtimes" } }
    for _, output in ipairs { "game/site", "page.zip" } do
      local result = host.run({ "pack", "game", "--target", "web", "-o", output }, options)
      assert.matches("^Packed 3 files", result.stdout)
    end
    assert.equal(0, host.execute({ "unzip", "page.zip", "-d", "page" }, options).status)
    assert.equal(0, host.execute({ "diff", "-r", "page", "game/site" }, options).status)
    assert.equal("game", host.read(folder .. "page/index.html"))
    assert.matches("^hello", play(nil, nil, folder .. "page/game.zip").stdout)
  end)

  it("keeps a player's saves when the file is renamed #linux", function()
    local folder, saves = new_game(), host.folder()
    pack(folder, "game", "-o", "first")
    play(folder .. "first", saves)
    assert(os.rename(folder .. "first", folder .. "second.v2"))
    assert.equal("hello\tplain\t1\n", play(folder .. "second.v2", saves).stdout)
  end)

  it("loads the mods in a folder beside the file #linux", function()
    local folder = new_game({ ["mods/a.lua"] = 'return { settings = { word = "modded" } }' })
    pack(folder, "game", "-o", "play")
    assert.matches("modded", play(folder .. "play").stdout)
  end)

  it("makes a program that runs only its own game #linux", function()
    local folder = new_game()
    pack(folder, "game", "-o", "play")
    assert.equal(2, play(folder .. "play", nil, "circles").status)
    assert.equal(2, host.run({ "new", "a" }, { binary = folder .. "play" }).status)
  end)

  it("overwrites nothing but a packed game", function()
    local folder = new_game({ ["play.new"] = "mine" })
    assert.equal(1, pack(folder, "game", "-o", "game/main.lua").status)
    assert.equal(GAME, host.read(folder .. "game/main.lua"))
    assert.matches("it is a folder", pack(folder, "game", "-o", "game").stderr)
    assert.equal(0, pack(folder, "game", "-o", "play").status)
    assert.equal("mine", host.read(folder .. "play.new"))
  end)

  it("refuses a game that could not start, and names the cause", function()
    local folder = new_game({ ["broken/main.lua"] = "\nif", ["bare/a.lua"] = "" })
    host.execute({ "truncate", "-s", "300M", folder .. "game/huge" })
    for name, cause in pairs({
      broken = "broken/main.lua:2:",
      bare = "it has no main.lua",
      missing = "it is not a folder",
      game = "the limit of 256 MiB",
    }) do
      local result = pack(folder, name, "-o", "play")
      assert.not_equal(0, result.status)
      assert.matches(cause, result.stderr, 1, true)
    end
    assert.equal(2, pack(folder, "game").status)
    assert.equal(2, pack(folder, "game", "-o").status)
    assert.is_false(host.exists(folder .. "play"))
  end)
end)
