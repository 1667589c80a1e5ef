-- Reads the annotations in scripts/types, for the API reference and for the test of the two.
--
-- A class is { name, parents, text, members }, and an alias { name, type, text }. A member is
-- { name, kind, text, place }: a "field" has `type` and `optional`; a "function" or "method" has
-- `params` and `returns`, each a list of { name, type, text, optional }.
local lfs = require "lfs"

local annotations = {}

-- Splits "fun(a: b): c|d Some words" after the type: at the first space that no bracket or
-- separator explains.
local function split_type(text)
  local depth, quoted = 0, false
  for at, char in text:gmatch("()(.)") do
    if char == '"' then
      quoted = not quoted
    elseif not quoted then
      depth = depth + (char:find("[%(%[{<]") and 1 or char:find("[%)%]}>]") and -1 or 0)
      local joined = text:sub(at - 1, at - 1):find("[:,|]") or text:sub(at + 1, at + 1) == "|"
      if char == " " and depth == 0 and not joined then
        return text:sub(1, at - 1), (text:sub(at + 1):gsub("^#%s*", ""))
      end
    end
  end
  return text, ""
end

local function named_value(text)
  local name, optional, rest = text:match("^([^%s?]+)(%??)%s+(.*)")
  local type, words = split_type(rest)
  return { name = name, optional = optional == "?", type = type, text = words }
end

local function returned_value(text)
  local type, rest = split_type(text)
  local name, words = rest:match("^([%l_.][%w_.]*)%s*#?%s*(.*)")
  return { name = name, type = type, text = words or rest }
end

local Reader = {}
Reader.__index = Reader

function Reader:start_block()
  self.block = { params = {}, returns = {} }
end

function Reader:take_text()
  local text = table.concat(self.block, " ")
  table.move({}, 1, #self.block, 1, self.block)
  return text
end

-- A class may be continued in several files.
function Reader:class_named(name)
  if not self.classes[name] then
    self.classes[name] = { name = name, parents = {}, text = "", members = {}, file = self.file }
    table.insert(self.classes, self.classes[name])
  end
  return self.classes[name]
end

function Reader:add(class, member)
  member.place = self.place
  table.insert(assert(class, self.place .. ": belongs to no class").members, member)
end

local tags = {}

function tags.class(reader, text)
  local name, parents = text:gsub("^%b()%s*", ""):match("^([%w_.]+)%s*:?(.*)")
  local class = reader:class_named(name)
  for parent in parents:gmatch("[%w_.]+") do
    table.insert(class.parents, parent)
  end
  local words = reader:take_text()
  if words ~= "" and class.text == "" then
    class.text, class.file = words, reader.file
  end
  reader.block.class = class
end

function tags.field(reader, text)
  local field = named_value(text)
  field.kind = "field"
  field.text = field.text ~= "" and field.text or reader:take_text()
  if not field.name:find("^%[") then
    reader:add(reader.block.class, field)
  end
end

function tags.alias(reader, text)
  local name, type = text:match("^(%S+)%s*(.*)")
  reader.block.alias = { name = name, type = type, text = reader:take_text() }
  table.insert(reader.aliases, reader.block.alias)
end

function tags.param(reader, text)
  table.insert(reader.block.params, named_value(text))
end

tags["return"] = function(reader, text)
  table.insert(reader.block.returns, returned_value(text))
end

function tags.type(reader, text)
  reader.block.type = split_type(text)
end

function Reader:read_code(line)
  local block = self.block
  local owner, separator, name = line:match("^function ([%w_.]+)([.:])([%w_]+)%(")
  if owner then
    local kind = separator == ":" and "method" or "function"
    local member = { name = name, kind = kind, params = block.params, returns = block.returns }
    member.text = self:take_text()
    self:add(self.variables[owner], member)
  elseif block.class then
    self.variables[line:match("([%w_.]+) =") or ""] = block.class
  elseif block.type then
    owner, name = line:match("^([%w_.]+)%.([%w_]+) =")
    local member = { name = name, kind = "field", type = block.type, text = self:take_text() }
    self:add(self.variables[owner], member)
  end
  self:start_block()
end

function Reader:read_line(line)
  local tag, rest = line:match("^%-%-%-@(%w+)%s*(.*)")
  local choice = line:match("^%-%-%-%s*|%s*(%S+)")
  local alias = self.block.alias
  if tag then
    return tags[tag] and tags[tag](self, rest)
  elseif choice and alias then
    alias.type = alias.type .. (alias.type == "" and "" or "|") .. choice
  elseif line:find("^%-%-%-") then
    table.insert(self.block, line:match("^%-%-%-%s*(.*)"))
  else
    self:read_code(line)
  end
end

-- Returns the classes, in order and by name, and the aliases.
function annotations.read(folder)
  local files = {}
  for file in lfs.dir(folder) do
    files[#files + 1] = file:match("^(.+)%.lua$")
  end
  table.sort(files)

  local reader = setmetatable({ classes = {}, aliases = {} }, Reader)
  for _, file in ipairs(files) do
    reader.file, reader.variables = file, {}
    reader:start_block()
    local number = 0
    for line in io.lines(("%s/%s.lua"):format(folder, file)) do
      number = number + 1
      reader.place = ("%s/%s.lua:%d"):format(folder, file, number)
      reader:read_line(line)
    end
  end
  return reader.classes, reader.aliases
end

return annotations
