-- The set-up that `make run` and `make test` do, against stand-ins for the system's own programs.
local host = require "tests.support.host"

local RECORD = 'echo "${0##*/} $*"'

-- Runs need-packages.sh on a system that has these programs, and a few basic ones.
local function need(packages, programs)
  local bin = host.folder()
  for name, script in pairs(programs) do
    host.execute({ "chmod", "+x", host.write(bin .. "/" .. name, "#!/bin/sh\n" .. script) })
  end
  local link = 'for name; do ln -s "$(command -v "$name")" .; done'
  local basics = { "awk", "dirname", "env", "grep", "sort", "tr" }
  host.execute({ "sh", "-c", link, "sh", table.unpack(basics) }, { cwd = bin })
  local words = { host.root .. "/tools/need-packages.sh", table.unpack(packages) }
  return host.execute(words, { env = { PATH = bin, PKG_CONFIG = false } })
end

local function debian(user_id)
  return { id = "echo " .. user_id, ["apt-get"] = RECORD, ["dpkg-query"] = "echo installed gcc" }
end

describe("the set-up", function()
  it("says nothing and runs nothing when all is there", function()
    assert.same({ status = 0, stdout = "", stderr = "" }, need({ "gcc" }, debian(0)))
  end)

  it("says what is missing, and then installs just that", function()
    local result = need({ "gcc", "libsdl2-dev" }, debian(0))
    assert.equal(0, result.status)
    assert.matches("^Installing with apt%-get: libsdl2%-dev\napt%-get .*update\n", result.stdout)
    assert.matches(" install libsdl2%-dev\n$", result.stdout)
  end)

  it("goes through sudo for a user who is not root", function()
    local programs = debian(1000)
    programs.sudo = RECORD
    local result = need({ "libsdl2-dev" }, programs)
    assert.matches(
      "through sudo: libsdl2%-dev\n.*\nsudo [^\n]* install libsdl2%-dev",
      result.stdout
    )
  end)

  it("gives the command for root where there is no sudo", function()
    local result = need({ "libsdl2-dev" }, debian(1000))
    assert.equal(1, result.status)
    assert.matches("apt-get install libsdl2-dev", result.stderr, 1, true)
  end)

  it("names the packages on another system", function()
    local result = need(
      { "libsdl2-dev", "libminizip-dev" },
      { ["pkg-config"] = '[ "$2" = minizip ]' }
    )
    assert.equal(1, result.status)
    assert.matches("Fedora: SDL2-devel\n", result.stderr, 1, true)
  end)

  it("goes on, on another system that has them", function()
    assert.equal(0, need({ "libsdl2-dev" }, { ["pkg-config"] = "true" }).status)
  end)
end)

describe("make run with no display #linux", function()
  it("plays the demo until the circles meet, saves the picture and says where", function()
    local build = host.folder()
    host.execute({ "ln", "-s", host.binary, build })
    local result = host.execute({ host.root .. "/tools/run-demo.sh", build, "circles" })
    assert.equal(0, result.status, result.stderr)
    assert.matches("no display", result.stdout)
    assert.equal("#ff0000", host.read_png(result.stdout:match("is in ([^\n]+)")):color(200, 200))
  end)
end)

describe("the build", function()
  local function archive_of(files)
    local folder = host.folder(files)
    local description =
      "libdir=%s/lib\nName: Lua\nDescription: Lua\nVersion: 5.4.8\nLibs: -llua -lm\n"
    host.write(folder .. "/lua5.4.pc", description:format(folder))
    local words = { host.root .. "/tools/find-archive.sh", "pkg-config", "lua5.4" }
    local result = host.execute(words, { env = { PKG_CONFIG_PATH = folder } })
    assert.equal(0, result.status)
    return (result.stdout:gsub((folder:gsub("%p", "%%%0")), "THERE"))
  end

  it("takes Lua's archive from where its headers are, and never the system's", function()
    assert.equal("THERE/lib/liblua.a\n", archive_of { ["lib/liblua.a"] = "" })
    assert.equal("", archive_of { ["lib/liblua.so"] = "" })
  end)
end)
