local lfs = require "lfs"
local host = require "tests.support.host"

local RELEASE = host.root .. "/tests/fixtures/release-1.0/"

local function replay(scene, recording)
  local result = host.run { scene, "--headless", "--input", recording }
  assert.same({ 0, "" }, { result.status, result.stderr })
end

local function released(kind, name)
  local path = RELEASE .. kind .. "/" .. name
  return host.exists(path) and path or path .. ".lua"
end

-- The same recording, naming the release's own copies of its mods.
local function with_released_mods(recording)
  local text = host.read(recording):gsub("#: mod (%S+)", function(name)
    return "#: mod " .. released("mods", name):gsub("%%", "%%25"):gsub(" ", "%%20")
  end)
  return host.file("run.txt", text)
end

describe("a recording of release 1.0", function()
  for file in lfs.dir(RELEASE .. "recordings") do
    local name, recording = file:match("^%a+"), RELEASE .. "recordings/" .. file
    if name then
      local tag = name == "bullets" and " #long" or ""
      it(file .. " matches its checksums in that release's scene and mods" .. tag, function()
        assert.matches("#: checksum ", host.read(recording))
        replay(released("scenes", name), with_released_mods(recording))
      end)

      it(file .. " matches them in today's scene and mods", function()
        replay(name, recording)
      end)

      if file:find "modded" then
        it(file .. " matches them in today's scene with that release's mods", function()
          replay(name, with_released_mods(recording))
        end)
      end
    end
  end

  it("is told from another run", function()
    local recording = RELEASE .. "recordings/breakout.txt"
    local result =
      host.run { "breakout", "--headless", "--input", recording, "--set", "paddle_speed=1" }
    assert.matches("diverges", result.stderr)
  end)
end)

describe("a save and a snapshot of release 1.0", function()
  it("open whole, and play on as they did there", function()
    local folder = host.folder()
    assert.equal(0, host.execute({ "cp", "-R", RELEASE .. "progress/.", folder }).status)
    local options = { cwd = folder, env = { XDG_DATA_HOME = folder } }
    local result = host.run({ ".", "--headless", "--frames", 1 }, options)
    assert.same({ "", host.read(folder .. "/expected.txt") }, { result.stderr, result.stdout })
  end)
end)
