-- What is Windows' own. The host's other specs run under wine too.
local host = require "tests.support.host"
local ports = require "tests.support.ports"

local function on_drive(path)
  return "Z:" .. path:gsub("/", "\\")
end

local function run(args, options)
  local result = ports.run("windows", args, options)
  assert.equal(0, result.status, result.stderr)
  return result.stdout
end

local function header_of(program)
  return host.execute({ "x86_64-w64-mingw32-objdump", "-p", program }).stdout
end

describe("graze.exe", function()
  it("needs only libraries that come with Windows", function()
    local OWN =
      "advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32 version winmm"
    local count = 0
    for name in header_of(ports.WINDOWS):gmatch "DLL Name: (%w+)" do
      count = count + 1
      assert.matches("%f[%w]" .. name:lower() .. "%f[%W]", OWN)
    end
    assert.is_true(count > 3)
  end)

  it("takes paths with a drive, backslashes, spaces and other alphabets", function()
    local top = host.folder {
      ["Мой jeu 遊/main.lua"] = [[local graze = require "graze"
        return { update = function() print(require "parts.é", dofile "parts\\é.lua") end,
          draw = function() graze.draw.image("art\\点.png", 0, 0) end }]],
      ["Мой jeu 遊/parts/é.lua"] = "return 'found'",
      ["mé mods/one.lua"] = "print 'modded' return {}",
    }
    host.write_png(top .. "/Мой jeu 遊/art/点.png", 4, 4, function()
      return 255, 0, 0
    end)
    for _, prefix in ipairs { on_drive(top) .. "\\", ".\\", "z:" .. top .. "/" } do
      local args = {
        prefix .. "Мой jeu 遊\\",
        "--headless",
        "--frames",
        1,
        "--mod",
        prefix .. "mé mods\\one.lua",
      }
      table.move(
        { "--screenshot", prefix .. "é 1.png", "--record", prefix .. "é.txt" },
        1,
        4,
        #args + 1,
        args
      )
      assert.equal("modded\nfound\tfound\n", run(args, { cwd = top }))
      assert.equal("#ff0000", host.read_png(top .. "/é 1.png"):color(1, 1))
      assert.is_true(os.remove(top .. "/é 1.png") and os.remove(top .. "/é.txt"))
    end
  end)

  it("makes, tests and packs a game by itself", function()
    local top = host.folder()
    local alone = host.write(top .. "/tool/graze.exe", host.read(ports.WINDOWS))
    local function graze(...)
      local result = host.execute({ "wine", alone, ... }, { cwd = top })
      assert.same({ 0, "" }, { result.status, result.stderr })
      return result.stdout
    end
    local game = on_drive(top) .. "\\new ü\\game"
    graze("new", game)
    assert.matches("%d+ passed, 0 failed", graze("test", game))
    graze("pack", game, "--target", "windows", "-o", "out ü\\game.exe")
    local packed = top .. "/out ü/game.exe"
    assert.matches("Windows GUI", header_of(packed))
    assert.equal(0, host.execute({ "wine", packed, "--headless", "--frames", 5 }).status)
  end)

  it("keeps saves under APPDATA", function()
    local source = [[return { id = "where", update = function()
      require("graze").storage.write("best", 7)
      local file = os.getenv "APPDATA" .. "\\graze\\where\\best.save"
      print(os.remove(file))
    end }]]
    local args = { host.file("main.lua", source), "--headless", "--frames", 1 }
    assert.equal("true\n", run(args, { env = { XDG_DATA_HOME = false } }))
  end)

  it("keeps a mod from the drives and the devices", function()
    local secret = host.file("secret.lua", "return 'secret'")
    for _, name in ipairs {
      on_drive(secret),
      "Z:" .. secret,
      "\\\\?\\" .. on_drive(secret),
      "..\\main.lua",
      "CON",
    } do
      local source =
        "print(pcall(require, %q)) print(pcall(require('graze').map.load, %q)) return {}"
      local folder = host.folder {
        ["main.lua"] = "return {}",
        ["mod/mod.lua"] = source:format(name:gsub("%.lua$", ""), name),
      }
      local output = run(
        { "main.lua", "--headless", "--frames", 1, "--mod", "mod" },
        { cwd = folder }
      )
      assert.equal(2, select(2, ("\n" .. output):gsub("\nfalse\t", "")))
      assert.not_matches("XML", output)
    end
  end)
end)

describe("a game packed for Windows", function()
  it("opens no console, though the tool does", function()
    assert.matches(
      "Windows GUI",
      header_of(ports.pack({ ["main.lua"] = "return {}" }, "windows", "a.exe"))
    )
    assert.matches("Windows CUI", header_of(ports.WINDOWS))
  end)

  it("plays in a window", function()
    local game = ports.pack({ ["main.lua"] = ports.KEY_GAME }, "windows", "a game.exe")
    -- Wine's desktop stays on the display that its first program had, so this one gets its own.
    local prefix = "WINEPREFIX=" .. os.getenv "WINEPREFIX" .. "-window"
    local setup = { "env", prefix, "sh", "-c", "wineboot --init && wineserver -w" }
    assert.equal(0, host.execute(setup, { timeout = 600 }).status)
    assert.equal(0, ports.play({ "env", prefix, "wine", game }).status)
  end)
end)
