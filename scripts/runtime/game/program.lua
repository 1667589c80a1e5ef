-- A scene's or a mod's Lua files, run once. A reload makes a new program and maps the old onto it.
local script = require "host.script"
local Image = require "runtime.reload.image"

---@class graze.Program
---@field root string? Where its modules are found.
---@field globals table
---@field owner integer
---@field modules table<string, any> By name.
---@field late string[] The modules that were first required after the main file had run.
---@field defined table<any, { before: any }> The globals that its files set.
---@field sources table<string, string> The text of each file, by chunk name.
---@field image graze.Image? Only in a run that can reload.
---@field depth integer How many of its files are running.
local Program = {}
Program.__index = Program

---@param root string?
---@param globals table
---@param owner integer
---@param reloadable boolean
---@return graze.Program
function Program.new(root, globals, owner, reloadable)
  local program = { root = root, globals = globals, owner = owner, depth = 0 }
  program.modules, program.late, program.defined, program.sources = {}, {}, {}, {}
  program.image = reloadable and Image.new() or nil
  return setmetatable(program, Program)
end

---@param source string
---@param file string As messages show it.
---@return function
function Program:compile(source, file)
  local chunk, message = load(source, "@" .. file, "t", self.globals)
  if not chunk then
    script.ask("blame_file", file)
    error(message, 0)
  end
  self.sources["@" .. file] = self.image and source or ""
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

---@param before table The globals as they were.
function Program:note_globals(before)
  local roots = {}
  for key, value in next, self.globals do
    if not rawequal(value, before[key]) then
      self.defined[key] = self.defined[key] or { before = before[key] }
      roots[key] = value
    end
  end
  return roots
end

---Runs a file, and keeps what it returns under this name.
---@param name string
---@param chunk function
---@param ... any
---@return any
function Program:run(name, chunk, ...)
  local is_outermost = self.image and self.depth == 0
  local before = is_outermost and Image.shallow_copy(self.globals)
  local first_serial = script.origin()
  self.depth = self.depth + 1
  local _ <close> = setmetatable({}, {
    __close = function()
      self.depth = self.depth - 1
    end,
  })
  local value = chunk(...)
  self.modules[name] = value == nil or value
  if before then
    self.image:extend(self.modules, self:note_globals(before), first_serial)
  end
  return value
end

---The name under which the main file's table is kept; no module can have it.
Program.MAIN = "\0main"

---@param place string
---@return any
function Program:run_main(place)
  local source, file = script.ask("read_script", place, self.owner)
  return self:run(Program.MAIN, self:compile(source or error(file, 0), file))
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

---Runs the modules that an older program came to need as it went, where they still exist.
---@param older graze.Program
---@param require_module fun(name: string)
---@param templates? string[]
function Program:catch_up(older, require_module, templates)
  for _, name in ipairs(older.late) do
    if self.modules[name] == nil and self:find(name, templates) then
      require_module(name)
    end
  end
end

return Program
