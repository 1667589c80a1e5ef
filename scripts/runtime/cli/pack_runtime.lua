-- Finds the runtime that a game is packed with.
local files = require "host.files"
local path = require "runtime.util.path"
local scene_finder = require "runtime.files.scene_finder"
local refuse = require "runtime.util.refuse"

local TARGETS = {
  linux = { file = "graze", goal = "portable" },
  windows = { file = "graze.exe", goal = "windows" },
  web = { file = "graze.js", goal = "web" },
}

---Where runtimes lie: as the user says, in a build or beside graze.exe, and once installed.
---@return string[]
local function folders()
  local chosen = os.getenv "GRAZE_RUNTIMES" or ""
  if chosen ~= "" then
    return { path.from_system(chosen) }
  end
  local own = path.folder(scene_finder.executable or ".")
  return { path.join(own, "runtimes"), path.join(path.folder(own), "share/graze/runtimes") }
end

---@param target "linux"|"windows"|"web"|nil With none, the running program.
---@return string file
return function(target)
  -- A build for shipping holds its libraries and their licences, and so is its own runtime.
  if not target or target == files.system and scene_finder.licences() then
    local program = scene_finder.executable
    return program or refuse.data "cannot find the graze program itself" --[[@as string]]
  end
  local searched = folders()
  for _, folder in ipairs(searched) do
    local file = path.join(folder, target .. "/" .. TARGETS[target].file)
    if files.stat(file) == "file" then
      return file
    end
  end
  local text = "there is no runtime for %s in %s. In graze's source, `make %s` builds it, and "
    .. "`make install` installs it; GRAZE_RUNTIMES can name another folder of runtimes"
  text = text:format(target, table.concat(searched, " or "), TARGETS[target].goal)
  return refuse.data(text) --[[@as string]]
end
