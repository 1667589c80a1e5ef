-- The files that a scene reaches by Lua's own functions: has them watched.
local script = require "host.script"
local run = require "runtime.game.run_state"

local watched_io = {}

local stock_loadfile = loadfile

---The files that were compiled once the scene's own had run.
---@type table<string, true>
local late = {}

---In this frame, with each file's stamp from before it was read.
---@type table<string, string>
local read_in_play = {}

---@return boolean
local function is_live()
  return run.config ~= nil and run.config.live
end

---@param file string
---@param ... any The mode and the environment.
---@return function?
---@return string? message
local function load_file(file, ...)
  local source, label
  if run.program then
    source, label =
      script.ask("read_loose_script", file, run.source.root, is_live() and run.file_use())
  end
  if not source then
    return stock_loadfile(file, ...)
  end
  source = run.text_of(label) or source
  local chunk, message = load(source, "@" .. label, ...)
  if not chunk then
    return nil, message
  elseif is_live() then
    run.program:add_source(chunk, source)
    late[file] = late[file] or run.program.depth == 0 or nil
  end
  return chunk
end

---@param file string
---@return any ...
local function do_file(file)
  local chunk, message = load_file(file)
  return script.call(chunk or error(message, 0))
end

---Raises if a file that the game will run again has been saved with a syntax error.
---@param older graze.Program
function watched_io.check_late(older)
  for file in pairs(late) do
    local is_wanted = run.program:mentions(file) or not older:mentions(file)
    local source, label = script.ask("read_loose_script", file, run.source.root)
    if is_wanted and source then
      run.program:compile(source, label)
    else
      late[file] = nil
    end
  end
end

---@param file string
---@param stamp? string
local function watch(file, stamp)
  run.baseline.has_loose_reads = true
  script.ask("watch_loose", file, run.file_use(), stamp)
end

---@param file any
local function note_read(file)
  if type(file) ~= "string" or not is_live() then
    return
  elseif run.is_loading or run.program.depth > 0 then
    watch(file)
  else
    read_in_play[file] = read_in_play[file] or script.ask("note_read", file)
  end
end

---What a frame reads as it builds a level is that level's data, and no other program's mail.
---@param has_built_level boolean
function watched_io.end_frame(has_built_level)
  for file, stamp in next, read_in_play do
    read_in_play[file] = nil
    if has_built_level then
      watch(file, stamp)
    end
  end
end

---@param file any
local function note_write(file)
  if type(file) == "string" then
    if is_live() then
      script.ask("note_written", file)
      late[file] = nil
    end
  end
end

---@param command any
local function note_process(command)
  if command ~= nil then
    script.ask "note_process"
  end
end

function watched_io.install()
  rawset(
    _G,
    "loadfile",
    script.observe(stock_loadfile, function(file, ...)
      if type(file) == "string" and (... == nil or type(...) == "string") then
        return true, load_file(file, ...)
      end
    end)
  )
  rawset(
    _G,
    "dofile",
    script.observe(_G.dofile, function(file)
      if type(file) == "string" then
        return true, do_file(file)
      end
    end)
  )
  script.observe(_G.io.open, function(file, mode)
    local note = (mode == nil or mode == "r" or mode == "rb") and note_read or note_write
    note(file)
  end)
  script.observe(_G.io.lines, note_read)
  script.observe(_G.io.input, note_read)
  script.observe(_G.io.output, note_write)
  script.observe(_G.os.remove, note_write)
  script.observe(_G.os.rename, function(from, to)
    note_write(from)
    note_write(to)
  end)
  script.observe(_G.io.popen, note_process)
  script.observe(_G.os.execute, note_process)
end

return watched_io
