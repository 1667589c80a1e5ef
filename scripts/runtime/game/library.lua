-- The `graze` table that scenes get: the core, the devices, and the run itself.
local script = require "host.script"
local wording = require "runtime.util.wording"
local run = require "runtime.game.run_state"
local standard = require "runtime.game.stdlib_overrides"
local shallow_copy = require "runtime.util.shallow_copy"

local library = shallow_copy(require "graze")

library.version = require("host.bundle").version
library.draw = require "runtime.api.draw"
library.input = require "runtime.api.input"
library.audio = require "runtime.api.audio"
library.storage = require("runtime.game.storage").of_scene

-- The map reader is the largest part of the runtime, and most scenes never need it.
library.map = {}
for _, name in ipairs { "load", "parse" } do
  library.map[name] = function(...)
    return require("runtime.api.map")[name](...)
  end
end

function library.frame()
  return run.frame
end

function library.frame_time()
  return run.frame_time
end

function library.setting(name)
  local values = run.scene and run.scene.settings or {}
  if values[name] == nil then
    local hint = wording.suggestion(tostring(name), values)
    error(("the scene has no setting %s%s"):format(wording.value(name), hint), 0)
  end
  local value = values[name]
  -- A table would be the scene's own, which a mod must not be able to alter.
  return type(value) == "table" and library.restore(library.snapshot(value)) or value
end

function library.show_mods()
  script.ask "show_mods"
end

function library.quit(status)
  local code = status == nil and 0 or type(status) == "number" and math.tointeger(status)
  if not code or code < 0 or code > 255 then
    wording.bad_argument(1, "quit", "a status from 0 to 255", status)
  end
  run.quit = code --[[@as integer]]
  if not run.in_frame then
    standard.exit(code)
  end
end

function library.switch(scene, data)
  if type(scene) ~= "string" then
    wording.bad_argument(1, "switch", "a scene's path or name", scene)
  end
  local source, message = script.ask("find_scene", scene, run.source)
  run.next = { source = source or error(message, 0), data = library.snapshot { data } }
end

return library
