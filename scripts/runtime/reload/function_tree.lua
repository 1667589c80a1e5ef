-- The tree of the functions in a compiled file, and new closures of any of them.
local Reader = require "runtime.reload.dump_reader"
local hash = require("host.script").hash

local function_tree = {}

local NO_SOURCE, MAKE_CLOSURE = "\x80", 79

---@class graze.Upvalue
---@field name string
---@field is_local boolean Whether it is a local of the parent, or else an upvalue.
---@field index integer Which one, from 0.
---@field variable string? The same for each use of one top-level local; nil for any other local.

---@class graze.Function
---@field bytes string Its dump, less the file's name. It tells one version from every other.
---@field line integer
---@field last_line integer
---@field label string What its line calls it.
---@field lead string What stands before it on its line, such as a timer's delay.
---@field owner string The tables in whose braces it stands.
---@field is_named boolean Whether that is its own name, and not that of a call that takes it.
---@field code integer A hash of its instructions, its constants and how many upvalues it has.
---@field own integer And of the variables that it, and the functions right within it, capture.
---@field whole integer And of all the functions within it.
---@field strings table<string, true> Its constants.
---@field upvalues graze.Upvalue[]
---@field children graze.Function[]
---@field factory function?
---@field has_twin boolean? Whether its closures cannot be told from those of another, edited apart.

---A function's dump, with each upvalue said to be its parent's first. A closure that is made on
---its own needs that, and must look like the ones that its real parent makes.
---@param bytes string From after the file's name.
---@return string
local function detached(bytes)
  local reader = Reader.new(bytes)
  reader.at = 1
  reader:size()
  reader:size()
  reader:take(3)
  reader:take(reader:size() * 4)
  reader:constants()
  local length = reader:size() * 3
  return reader:since(1) .. ("\0"):rep(length) .. bytes:sub(reader.at + length)
end

---Tells apart the top-level locals that a file's functions capture: blocks may reuse a name.
---@param root graze.Function
---@param code string
---@param scopes { first: integer, last: integer }[] Of its locals, in instructions.
local function number_variables(root, code, scopes)
  for at = 0, #code // 4 - 1 do
    local instruction = string.unpack("I4", code, at * 4 + 1)
    if instruction & 0x7f == MAKE_CLOSURE then
      local registers = {}
      for number, scope in ipairs(scopes) do
        registers[#registers + 1] = scope.first <= at + 1 and at < scope.last and number or nil
      end
      for _, upvalue in ipairs(root.children[(instruction >> 15) + 1].upvalues) do
        upvalue.variable = upvalue.is_local and "local " .. registers[upvalue.index + 1] or nil
      end
    end
  end
end

---@param reader graze.DumpReader
---@return graze.Function
local function read_function(reader)
  reader:text()
  local start, node = reader.at, { children = {}, upvalues = {} }
  node.line = reader:size()
  node.last_line = reader:size()
  local first = reader.at
  reader:take(3)
  local code = reader:take(reader:size() * 4)
  node.strings = reader:constants()
  local count = reader:size()
  node.code = hash(reader:since(first))
  for i = 1, count do
    node.upvalues[i] =
      { is_local = reader:byte() == 1, index = reader:byte(), kind = reader:byte() }
  end
  for i = 1, reader:size() do
    node.children[i] = read_function(reader)
  end
  reader:take(reader:size()) -- the line of each instruction
  for _ = 1, reader:size() * 2 do
    reader:size()
  end
  local scopes = {}
  for i = 1, reader:size() do
    reader:text()
    scopes[i] = { first = reader:size(), last = reader:size() }
  end
  if node.line == 0 then
    number_variables(node, code, scopes)
  end
  for i = 1, reader:size() do
    node.upvalues[i].name = reader:text()
  end
  node.bytes = detached(reader:since(start))
  return node
end

---Names the tables round each function: by its key, or for one in a list by its first text.
---@param text string
---@return table<integer, string> # By where the word `function` is in the text.
local function owners_in(text)
  local owners, open, from = {}, { "" }, 1
  for at, word in text:gmatch "()([%w_]*[{}]?)" do
    if word == "function" then
      owners[at] = open[#open]
    elseif word:sub(-1) == "{" then
      local key = text:sub(math.max(from, at - 80), at + #word - 1):match "([%w_]+)%s*=%s*{$"
      local name = key or text:match("^%s*[%w_]*%s*=?%s*[\"']([%w_ -]*)", at + #word) or ""
      open[#open + 1], from = open[#open] .. "." .. name, at + #word
    elseif word:sub(-1) == "}" and #open > 1 then
      open[#open] = nil
    end
  end
  return owners
end

---@param text string
---@return fun(node: graze.Function) # Says what the text calls the next function on its line.
local function labeller(text)
  local lines, starts, passed, owners = {}, {}, {}, owners_in(text)
  for start, line in text:gmatch "()([^\n]*)\n?" do
    lines[#lines + 1], starts[#lines + 1] = line, start
  end
  return function(node)
    local number = node.line
    local line, from = lines[number] or "", passed[number] or 1
    local at, after = line:match("()%f[%w_]function%f[^%w_]()", from)
    passed[number] = after or from
    local before = line:sub(math.max(from, (at or 1) - 80), (at or 1) - 1)
    local name = line:match("^%s+([%w_.:]+)", after or #line + 1)
      or before:match "([%w_.%[%]\"']+)%s*=%s*$"
    -- Fennel numbers its nameless functions, and one more moves all the later numbers.
    name = name and name:gsub("^_%d+_$", "")
    node.label, node.is_named = name or before:match "([%w_.:]+)%s*[({][^(]*$" or "", name ~= nil
    node.lead, node.owner = before:match "^%s*(.*)", at and owners[starts[number] + at - 1] or ""
  end
end

---@param node graze.Function
---@return string
local function captures(node)
  local names = {}
  for i, upvalue in ipairs(node.upvalues) do
    names[i] = upvalue.name .. (upvalue.variable and "!" or "")
  end
  return table.concat(names, " ") .. ";"
end

---@param node graze.Function
---@param label fun(node: graze.Function)
local function describe(node, label)
  node.own = hash(captures(node), node.code)
  local within = {}
  for i, child in ipairs(node.children) do
    label(child)
    for _, upvalue in ipairs(child.upvalues) do
      if not upvalue.is_local then
        upvalue.variable = node.upvalues[upvalue.index + 1].variable
      end
    end
    describe(child, label)
    node.own, within[i] = hash(captures(child), node.own), child.whole
  end
  node.whole = hash(table.concat(within, " "), node.own)
end

---@param closure function
---@return graze.DumpReader
local function reader_of(closure)
  local reader = Reader.new(string.dump(closure))
  reader:byte()
  return reader
end

---@param chunk function
---@param text string? Its source.
---@return graze.Function
function function_tree.read(chunk, text)
  local root = read_function(reader_of(chunk))
  root.label, root.is_named, root.upvalues[1].variable = "", true, "_ENV"
  describe(root, labeller(text or ""))
  return root
end

---@param closure function
---@return string # The `bytes` of its function.
function function_tree.bytes_of(closure)
  local reader = reader_of(closure)
  reader:text()
  return detached(reader.dump:sub(reader.at))
end

---A function that makes closures of this one. Their upvalues are to be joined to others.
---@param node graze.Function
---@param source string The chunk's name.
---@return fun(): function
function function_tree.factory(node, source)
  local maker = assert(load("return function() end", source))
  local dump, stand_in = string.dump(maker), function_tree.bytes_of(maker())
  local at = assert(dump:find(NO_SOURCE .. stand_in, 1, true))
  return assert(load(dump:sub(1, at) .. node.bytes .. dump:sub(at + 1 + #stand_in), source, "b"))
end

return function_tree
