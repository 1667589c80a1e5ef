-- A scene's or a mod's Lua files, run once. A reload makes a new program and maps the old onto it.
local script = require "host.script"
local Image = require "runtime.reload.image"
local shallow_copy = require "runtime.util.shallow_copy"

---@class graze.Program
---@field root string? Where its modules are found.
---@field globals table
---@field owner integer
---@field modules table<string, any> By name.
---@field late string[] The modules that were first required after the main file had run.
---@field mains string[] The places of the main files that have run; a switch adds one.
---@field main string? The last of them.
---@field main_of table<string, string> The name of each main file among the modules, by chunk name.
---@field libraries table[] The shared tables that its files may alter, its globals first.
---@field defined table<table, table<any, { before: any }>> What its files set in each of those.
---@field sources table<string, string> The text of each file, by chunk name.
---@field image graze.Image? Only in a run that can reload.
---@field depth integer How many of its files are running.
local Program = {}
Program.__index = Program

---The globals that the system's own modules have set. Those do not run again.
---@type table<any, true>
Program.foreign = {}

---@param root string?
---@param globals table
---@param owner integer
---@param reloadable boolean
---@return graze.Program
function Program.new(root, globals, owner, reloadable)
  local program = { root = root, globals = globals, owner = owner, depth = 0 }
  program.modules, program.late, program.sources, program.mains = {}, {}, {}, {}
  program.libraries, program.defined, program.main_of = { globals }, { [globals] = {} }, {}
  program.image = reloadable and Image.new() or nil
  return setmetatable(program, Program)
end

---Tells a mod's program of a part of its sandbox, and of all within that, before its files run.
---@param value any
---@param name string
function Program:receive(value, name)
  local is_table = type(value) == "table"
  if self.image and (is_table or type(value) == "function") and not self.image.given[value] then
    self.image.given[value] = "\0" .. name
    self.libraries[#self.libraries + 1] = is_table and value ~= self.globals and value or nil
    for key, member in pairs(is_table and value or {}) do
      self:receive(member, name .. "." .. key)
    end
  end
end

---@param source string
---@param file string As messages show it.
---@return function
function Program:compile(source, file)
  -- Whose memory holds a chunk's name says whose code it is.
  local caller = script.owner(self.owner)
  local chunk, message = load(source, "@" .. file, "t", self.globals)
  script.owner(caller)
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

---Notes what the files have set in the libraries.
---@param copies table[] Of the libraries as they were.
---@return table globals Those that they set.
---@return table<string, any> patches What they set in the others.
function Program:note_definitions(copies)
  local globals, patches = {}, {}
  for i, library in ipairs(self.libraries) do
    local defined = self.defined[library] or {}
    self.defined[library] = defined
    for key, value in next, library do
      if not rawequal(value, copies[i][key]) and not (i == 1 and Program.foreign[key]) then
        defined[key] = defined[key] or { before = copies[i][key] }
        if i == 1 then
          globals[key] = value
        else
          patches[Image.PATCH .. i .. "." .. tostring(key)] = value
        end
      end
    end
  end
  return globals, patches
end

---Runs a file, and keeps what it returns under this name.
---@param name string
---@param chunk function
---@param ... any
---@return any
function Program:run(name, chunk, ...)
  local copies = self.image and self.depth == 0 and {}
  for i, library in ipairs(copies and self.libraries or {}) do
    copies[i] = shallow_copy(library)
  end
  local first_serial = script.origin()
  self.depth = self.depth + 1
  local _ <close> = setmetatable({}, {
    __close = function()
      self.depth = self.depth - 1
    end,
  })
  local value = chunk(...)
  self.modules[name] = value == nil or value
  if copies then
    local globals, patches = self:note_definitions(copies)
    self.image:extend(self.modules, globals, first_serial)
    self.image:extend(patches, {}, first_serial)
  end
  return value
end

---Runs a main file, and keeps its table among the modules.
---@param place string
---@return any
function Program:run_main(place)
  local source, file = script.ask("read_script", place, self.owner)
  local chunk = self:compile(source or error(file, 0), file)
  if self.modules[Image.MAIN .. place] == nil then
    self.mains[#self.mains + 1] = place
  elseif self.image then
    self.image:forget("@" .. file)
  end
  self.main = Image.MAIN .. place
  self.main_of["@" .. file] = self.main
  return self:run(self.main, chunk)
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

---The name in the line that defines a function.
---@param closure function
---@return string?
function Program:name_of(closure)
  local info = debug.getinfo(closure, "S")
  local number = 0
  for line in (self.sources[info.source] or ""):gmatch "([^\n]*)\n?" do
    number = number + 1
    if number == info.linedefined then
      return line:match "function%s+[%w_.:]-([%w_]+)%s*%(" or line:match "([%w_]+)%s*="
    end
  end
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
---@param templates? string[]
function Program:catch_up(older, require_module, templates)
  for _, name in ipairs(older.late) do
    if self.modules[name] == nil and (self:mentions(name) or not older:mentions(name)) then
      if self:find(name, templates) then
        require_module(name)
      end
    end
  end
end

return Program
