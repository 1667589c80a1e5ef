-- A scene's or a mod's Lua files, run once. A reload makes a new program, and merges it in.
local script = require "host.script"
local run = require "runtime.game.run_state"

---@class graze.Program
---@field root string? Where its modules are found.
---@field globals table
---@field owner integer
---@field prefix string Starts the names under which a baseline keeps what it builds.
---@field first_serial integer? Where the making of its globals began, until a file has run.
---@field modules table<string, any> By name.
---@field late string[] The modules that were first required after the main file had run.
---@field libraries table[] The shared tables that its files may alter, its globals first.
---@field sources table<string, string> The text of each file, by chunk name.
---@field depth integer How many of its files are running.
local Program = {}
Program.__index = Program

---@param root string?
---@param globals table
---@param owner integer
---@param first_serial? integer
---@return graze.Program
function Program.new(root, globals, owner, first_serial)
  local program = { root = root, globals = globals, owner = owner, depth = 0 }
  program.modules, program.late, program.sources, program.libraries = {}, {}, {}, { globals }
  program.prefix, program.first_serial =
    owner == 0 and "\0main " or "\0mod " .. owner .. " ", first_serial
  return setmetatable(program, Program)
end

---Notes a compiled file, so that a reload can tell what became of its functions.
---@param chunk function
---@param source string?
function Program:add_source(chunk, source)
  self.sources[debug.getinfo(chunk, "S").source] = run.baseline and source or ""
  if run.baseline then
    run.baseline:add_chunk(chunk, source)
  end
end

---@param source string
---@param file string As messages show it.
---@return function
function Program:compile(source, file)
  source = run.text_of(file) or source
  -- Whose memory holds a chunk's name says whose code it is.
  local caller = script.owner(self.owner)
  local chunk, message = load(source, "@" .. file, "t", self.globals)
  script.owner(caller)
  if not chunk then
    script.ask("blame_file", file)
    error(message, 0)
  end
  self:add_source(chunk, source)
  return chunk
end

---@param name string
---@param templates? string[] Patterns as in package.path, tried after the usual two.
---@return function? chunk
---@return string file_or_message
function Program:find(name, templates)
  local source, file = script.ask("find_module", self.root, name, self.owner, templates)
  return source and self:compile(source, file), file
end

---Calls a function that runs files.
---@param step function
---@param ... any
---@return any, any
function Program:define(step, ...)
  self.depth = self.depth + 1
  local _ <close> = setmetatable({}, {
    __close = function()
      self.depth = self.depth - 1
    end,
  })
  if self.depth > 1 or not run.baseline then
    return step(...)
  end
  local first_serial = self.first_serial
  self.first_serial = nil
  return run.baseline:define(first_serial, step, ...)
end

---Runs a file, and keeps what it returns under this name.
---@param name string
---@param chunk function
---@param ... any
---@return any
function Program:run(name, chunk, ...)
  local value = self:define(function(...)
    local value = script.call(chunk, ...)
    self.modules[name] = value == nil or value
    -- The scene's modules are in package.loaded.
    if run.baseline and (self.owner ~= 0 or name:find "^\0") then
      run.baseline.root[self.prefix .. name] = self.modules[name]
      run.baseline.root[self.prefix] = self.globals
    end
    return value
  end, ...)
  return value
end

---Runs a main file, and keeps its table among the modules.
---@param place string
---@param ... string
---@return any
function Program:run_main(place, ...)
  local source, file = script.ask("read_script", place, self.owner)
  return self:run("\0" .. place, self:compile(source or error(file, 0), file), ...)
end

---Runs a module that `find` gave.
---@param name string
---@param chunk function
---@param file string
---@return any
function Program:run_module(name, chunk, file)
  if self.depth == 0 then
    self.late[#self.late + 1] = name
  end
  return self:run(name, chunk, name, file)
end

---@param name string
---@return boolean
function Program:mentions(name)
  for _, source in pairs(self.sources) do
    if source:find("[\"']" .. name:gsub("%p", "%%%0") .. "[\"']") then
      return true
    end
  end
  return false
end

---Runs the modules that an older program came to need as it went, unless they have been dropped.
---@param older graze.Program
---@param require_module fun(name: string)
---@param exists? fun(name: string): any
function Program:catch_up(older, require_module, exists)
  for _, name in ipairs(older.late) do
    if self.modules[name] == nil and (self:mentions(name) or not older:mentions(name)) then
      if exists and exists(name) or not exists and self:find(name) then
        require_module(name)
      elseif self:mentions(name) then
        local text = "module '%s' is gone: if it comes back, it starts anew; F6 replays"
        script.ask("warn", text:format(name))
      end
    end
  end
end

return Program
