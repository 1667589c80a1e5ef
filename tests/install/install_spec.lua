-- Each way to install, from a copy of the checkout that is gone by the time the result is used.
local host = require "tests.support.host"
local lfs = require "lfs"

local VERSION = host.read("src/host/version.h"):match('GRAZE_VERSION "(.-)"')

-- As from a user's shell: nothing of this run's make, and no path into this checkout.
local PLAIN = {
  MAKEFLAGS = false,
  MAKELEVEL = false,
  BUILD = false,
  SANITIZE = false,
  LUA_PATH_5_4 = false,
  LUA_CPATH_5_4 = false,
  CFLAGS = "-O0",
}

local function shell(folder, script, ...)
  local options = { cwd = folder, env = PLAIN, timeout = 900 }
  local result = host.execute({ "sh", "-ec", script, "sh", ... }, options)
  assert(result.status == 0, ("%s\n%s%s"):format(script, result.stdout, result.stderr))
  return result.stdout
end

-- A repository of the working tree as it stands, committed or not.
local function copy_checkout()
  local copy = host.folder()
  shell(
    host.root,
    'tar -c --exclude=./build --exclude=./.git --exclude=node_modules . | tar -x -C "$1"',
    copy
  )
  shell(copy, "git init -q && git add -A && git -c user.name=t -c user.email=t commit -qm copy")
  return copy
end

local function remove(folder)
  shell("/", 'rm -r -f "$1"', folder)
end

local function names_in(folder)
  local names = {}
  for name in lfs.dir(folder) do
    if not name:find("^%.") and not name:find("_test%.lua$") then
      names[#names + 1] = name:gsub("%.lua$", "")
    end
  end
  assert(#names > 0)
  return names
end

-- The README's sample for stock Lua is the one that is no scene.
local function library_sample()
  for sample in host.read("README.md"):gmatch("```lua\n(.-)```") do
    if not sample:find("\nreturn ") and sample:find("print") then
      return sample
    end
  end
  error("the README has no sample that prints and is not a scene")
end

local function assert_module_works(module_folder)
  local folder = host.folder({ ["sample.lua"] = library_sample() })
  local script = 'LUA_CPATH_5_4="$1/?.so" lua5.4 sample.lua'
  local expected = host.run({ folder .. "/sample.lua", "--headless" }).stdout
  assert.not_equal("", expected)
  assert.equal(expected, shell(folder, script, module_folder))
end

local function assert_program_works(prefix)
  local options = { binary = prefix .. "/bin/graze" }
  assert.matches(VERSION, host.run({ "--version" }, options).stdout, 1, true)
  local picture = host.folder() .. "/circles.png"
  host.run({ "circles", "--headless", "--frames", 1, "--screenshot", picture }, options)
  assert.equal("#ffffff", host.read_png(picture):color(100, 100))
  assert_module_works(prefix .. "/lib/lua/5.4")
end

describe("a clone, installed with DESTDIR and PREFIX", function()
  local stage = host.folder() .. "/staging area"
  local prefix = stage .. "/opt/graze"
  local binary = prefix .. "/bin/graze"

  setup(function()
    local origin, folder = copy_checkout(), host.folder()
    shell(folder, 'git clone -q "file://$1" "my clone"', origin)
    shell(folder, 'make -C "my clone" -j2 install DESTDIR="$1" PREFIX=/opt/graze', stage)
    remove(origin)
    remove(folder)
  end)

  it("gives the program and the module", function()
    assert_program_works(prefix)
  end)

  it("gives the annotations", function()
    shell(host.root, 'diff -r scripts/types "$1/share/graze/types"', prefix)
  end)

  it("gives a man page that formats with no warning and has every option", function()
    local page = shell(prefix, "groff -man -ww -Tascii -P-cbou -rHY=0 share/man/man1/graze.1 2>&1")
    assert.not_matches("warning", page)
    local help = host.run({ "--help" }).stdout
    assert.matches("--headless", help, 1, true)
    for option in help:gmatch("%-%-%l[%l-]+") do
      assert.matches(option, page, 1, true)
    end
  end)

  it("runs every bundled scene", function()
    for _, scene in ipairs(names_in("scripts/scenes")) do
      local result = host.run({ scene, "--headless", "--frames", 5 }, { binary = binary })
      assert.same({ 0, "" }, { result.status, result.stderr }, scene)
    end
  end)

  it("runs every bundled mod", function()
    for _, mod in ipairs(names_in("scripts/mods")) do
      local source = host.read(("scripts/mods/%s.lua"):format(mod))
        or host.read(("scripts/mods/%s/mod.lua"):format(mod))
      local scene = source:match('scenes = { "(.-)"') or "circles"
      local result = host.run(
        { scene, "--headless", "--frames", 5, "--mod", mod },
        { binary = binary }
      )
      assert.same({ 0, "" }, { result.status, result.stderr }, mod)
    end
  end)

  it("packs a new game into a file that runs alone", function()
    local folder, players = host.folder(), host.folder()
    shell(folder, '"$1" new game && "$1" pack game -o "$2/play"', binary, players)
    remove(folder)
    shell(players, "./play --headless --frames 5 --screenshot shot.png")
    assert.is_true(host.read_png(players .. "/shot.png").width > 0)
  end)

  it("makes projects that lua-language-server understands with no set-up", function()
    local folder, scratch = host.folder(), host.folder()
    local check = { host.root .. "/tools/check-types.sh", folder, scratch }
    shell(folder, '"$1" new . && "$1" new --mod mods/slow && rm -r mods/slow/.graze', binary)
    local result = host.execute(check, { timeout = 300 })
    assert.equal(0, result.status, result.stdout)
    host.write(folder .. "/wrong.lua", 'require("graze").draw.fill("not a shape")')
    assert.matches("wrong.lua:1:.*graze.Shape", host.execute(check, { timeout = 300 }).stdout)
  end)

  it("leaves no file after make uninstall", function()
    shell(host.root, 'make uninstall DESTDIR="$1" PREFIX=/opt/graze', stage)
    assert.equal("", shell(stage, "find . ! -type d -o -path './opt/graze/*graze*'"))
  end)
end)

describe("the archive from make dist", function()
  it("builds and installs", function()
    local origin, folder, prefix = copy_checkout(), host.folder(), host.folder()
    shell(origin, 'make dist && tar -x -f "build/graze-$1.tar.gz" -C "$2"', VERSION, folder)
    remove(origin)
    shell(folder, 'make -C "graze-$1" -j2 install PREFIX="$2"', VERSION, prefix)
    remove(folder)
    assert_program_works(prefix)
  end)
end)

describe("luarocks make", function()
  it(
    "installs the module where pkg-config knows no library and SDL's header is unusable",
    function()
      local origin, tree = copy_checkout(), host.folder()
      local no_sdl = host.folder({ ["SDL.h"] = "#error no SDL", ["SDL2/SDL.h"] = "#error no SDL" })
      local script = 'CPATH="$1" PKG_CONFIG_LIBDIR="$1" luarocks --lua-version=5.4 --tree="$2" make'
      shell(origin, script, no_sdl, tree)
      remove(origin)
      assert.is_true(host.exists(("%s/lib/luarocks/rocks-5.4/graze/%s-1"):format(tree, VERSION)))
      assert.not_matches("SDL", shell(tree, "ldd lib/lua/5.4/graze.so"))
      assert_module_works(tree .. "/lib/lua/5.4")
    end
  )

  it("installs it for LuaJIT, with graze.bump", function()
    local origin, tree = copy_checkout(), host.folder()
    local script = 'luarocks --lua-version=5.1 --tree="$1" make LUA_INCDIR="$2"'
    shell(
      origin,
      script,
      tree,
      shell(origin, "pkg-config --variable=includedir luajit"):match("%S+")
    )
    remove(origin)
    local use = [[local world = require("graze.bump").newWorld()
      world:add("box", 0, 0, 10, 10) world:add("floor", 0, 30, 10, 10)
      print((select(2, world:move("box", 0, 99))))]]
    local run = 'LUA_CPATH="lib/lua/5.1/?.so" LUA_PATH="share/lua/5.1/?.lua" luajit -e "$1"'
    assert.equal("20\n", shell(tree, run, use))
  end)
end)
