-- Edits real files under a running `graze --headless --watch`, whose scene prints a line a frame.
local host = require "tests.support.host"

local live = {}

local Game = {}
Game.__index = Game

function Game:__close()
  self.process:__close()
end

-- A scene from its parts: `top` before the table, and the bodies of `load`, `update` and `draw`.
-- `show` is what each frame prints.
function live.scene(parts)
  return table.concat({
    'local graze = require "graze"; ' .. (parts.top or ""),
    "local scene = { settings = { " .. (parts.settings or "") .. " } }; " .. (parts.rules or ""),
    "function scene.load(state) state.n = 0; " .. (parts.load or "") .. " end",
    "function scene.update(state) state.n = state.n + 1; " .. (parts.update or ""),
    "print(" .. (parts.show or "state.n") .. ") end",
    "function scene.draw(state) " .. (parts.draw or "") .. " end",
    "return scene",
  }, "\n")
end

function live.start(files, args, options)
  local folder = host.folder(files)
  options = options or {}
  options.cwd = folder
  local words = { "main.lua", table.unpack(args or {}) }
  if not options.env then
    table.move({ "--headless", "--watch" }, 1, 2, #words + 1, words)
  end
  return setmetatable({ folder = folder, process = host.start(words, options) }, Game)
end

function Game:write(name, text)
  host.write(self.folder .. "/" .. name, text)
end

-- Waits for a line on stderr.
function Game:says(pattern)
  return self.process:wait_for(pattern, "stderr")
end

function Game:prints(pattern)
  return self.process:wait_for(pattern)
end

-- The next line that the scene prints from now on, with spaces for tabs.
function Game:line()
  self.process.seen.stdout = #(self.process:stdout():match(".*\n") or "") + 1
  return (self:prints(".+"):gsub("\t", " "))
end

-- Saves files, and gives the first line printed once they have been taken in.
function Game:save(files)
  for name, text in pairs(files) do
    self:write(name, text)
  end
  self:says("^graze: reloaded")
  return self:line()
end

-- As `save`, with the game stopped meanwhile, so that the files arrive together on a slow machine.
function Game:save_together(files)
  self.process:signal("STOP")
  for name, text in pairs(files) do
    self:write(name, text)
  end
  self.process:signal("CONT")
  return self:save {}
end

function Game:count_said(text)
  return select(2, self.process:stderr():gsub(text:gsub("%p", "%%%0"), ""))
end

function Game:resident_mib()
  local status = host.read(("/proc/%d/status"):format(self.process:pid()))
  return tonumber(status:match("VmRSS:%s*(%d+)")) / 1024
end

-- A game's files before an edit (side 1) or after it (side 2), which they mark as <before|after>.
function live.edited_files(parts, side)
  local files = { ["main.lua"] = live.scene(parts) .. "\n-- " .. side }
  for name, text in pairs(parts.files or {}) do
    files[name] = text
  end
  for name, text in pairs(files) do
    files[name] = text:gsub("<([^<>|]*)|([^<>|]*)>", "%" .. side)
  end
  return files
end

return live
