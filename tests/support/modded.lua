-- A small scene for mods to change, and a way to run it with a folder of them.
local host = require "tests.support.host"
local live = require "tests.support.live"

local modded = {}

-- Each frame prints its number and x, which grows by `stride`.
modded.SCENE = live.scene {
  top = "SECRET = 'scene'; local Hero = { hello = function() return 'hi' end }",
  settings = "speed = 1",
  rules = "function scene.stride() return scene.settings.speed end",
  load = "state.x, state.hooks = 0, {}; state.hero = setmetatable({}, { __index = Hero });"
    .. "state.world = graze.World(); state.ball = state.world:add(graze.Circle(0, 0, 1))",
  update = "state.x = state.x + scene.stride(); for _, hook in ipairs(state.hooks) do hook(state) end",
  show = "state.n .. ':' .. state.x",
}

-- `mods` are files by their path under mods/. The result's `lines` are stdout, joined by spaces.
function modded.run(mods, frames, args, options)
  options = options or {}
  options.files = options.files or {}
  for name, text in pairs(mods) do
    options.files["mods/" .. name] = text
  end
  local words = { "--frames", frames or 2, table.unpack(args or {}) }
  local result = host.run_scene(options.scene or modded.SCENE, words, options)
  result.lines = result.stdout:gsub("%s+$", ""):gsub("%s", " ")
  return result
end

-- Zips these files, and gives the zip's path.
function modded.zip(name, files)
  local folder, zip = host.folder(files), host.folder {} .. "/" .. name
  assert(host.execute({ "zip", "-qry", zip, "." }, { cwd = folder }).status == 0)
  return zip
end

return modded
