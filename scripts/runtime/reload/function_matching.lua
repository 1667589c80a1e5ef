-- What a save did to the code: which function of each file's new version is which of the old.
local prototype = require("host.reference_patching").prototype
local align = require "runtime.reload.align"
local find_renames = require "runtime.reload.renames"
local function_tree = require "runtime.reload.function_tree"

---One version of a file.
---@class graze.Chunk
---@field main function
---@field text string?
---@field root graze.Function?
---@field functions table<string, graze.Function>? By their bytes.
---@field strays table<string, graze.Stray> Functions of earlier versions that still run.

---@class graze.Stray
---@field was graze.Function
---@field is graze.Function What it should be, in this version.

---What became of a closure's function, in a file that was edited.
---@class graze.Fate
---@field source string
---@field was graze.Function What the closure runs.
---@field last graze.Function The same function in the version before this save.
---@field is graze.Function? And now; nil if it is gone.

---@class graze.Revision
---@field old table<string, graze.Chunk> By chunk name.
---@field new table<string, graze.Chunk>
---@field edited table<string, true>
---@field renames table<string, string>
---@field successors table<graze.Function, graze.Function>
---@field bytes table<integer, string> By prototype.
local Revision = {}
Revision.__index = Revision

---@param node graze.Function
---@param functions table<string, graze.Function>
local function index(node, functions)
  functions[node.bytes] = node
  for _, child in ipairs(node.children) do
    index(child, functions)
  end
end

---@param chunk graze.Chunk
---@return graze.Function
local function root_of(chunk)
  if not chunk.root then
    chunk.root, chunk.functions = function_tree.read(chunk.main, chunk.text), {}
    index(chunk.root, chunk.functions)
  end
  return chunk.root
end

---@param node graze.Function
---@return table<string, true>
local function words_of(node)
  local words = { [node.label] = true, [node.code] = true, ["\0" .. node.lead] = true }
  for word in next, node.strings do
    words[word] = true
  end
  for _, upvalue in ipairs(node.upvalues) do
    words[upvalue.name] = true
  end
  return words
end

---@param old graze.Function
---@param new graze.Function
---@return number
function Revision:likeness(old, new)
  local overlap = align.overlap(words_of(old), words_of(new))
  local label, new_label = old.label:gsub(":", "."), new.label:gsub(":", ".")
  if label == new_label or label:gsub("%.?[%w_]+", self.renames) == new_label then
    return 0.5 + overlap / 2
  end
  -- A local function has become a table's, or the other way round.
  local is_moved = label == new_label:match "%.([%w_]+)$" or new_label == label:match "%.([%w_]+)$"
  return (overlap >= 0.5 or is_moved and old.is_named and new.is_named) and 0.01 + overlap / 2.1
    or 0
end

---@param nodes graze.Function[]
---@return fun(node: graze.Function): string? # Its full name, if no other of these has that.
local function unique_names(nodes)
  local counts = {}
  local function name_of(node)
    return node.owner .. " " .. node.label
  end
  for _, node in ipairs(nodes) do
    counts[name_of(node)] = (counts[name_of(node)] or 0) + 1
  end
  return function(node)
    return node.is_named and node.label ~= "" and counts[name_of(node)] == 1 and name_of(node)
      or nil
  end
end

---@param old graze.Function
---@param new graze.Function
function Revision:match(old, new)
  self.successors[old] = new
  local alignment = align.new(old.children, new.children)
  alignment:by_key(unique_names(old.children), unique_names(new.children))
  alignment:by_key(function(node)
    return node.label .. " " .. node.whole
  end)
  alignment:by_likeness(function(was, is)
    return self:likeness(was, is)
  end)
  for i, j in next, alignment.new_of do
    self:match(old.children[i], new.children[j])
  end
end

---Equal functions on one line make equal closures, so none can follow an edit to one of them.
---@param node graze.Function
---@param functions table<string, graze.Function>
function Revision:unmatch_twins(node, functions)
  local known = functions[node.bytes]
  if (self.successors[node] or {}).bytes ~= (self.successors[known] or {}).bytes then
    self.successors[known], known.has_twin = nil, true
  end
  for _, child in ipairs(node.children) do
    self:unmatch_twins(child, functions)
  end
end

---@param old table<string, graze.Chunk>
---@param new table<string, graze.Chunk> Takes the old record of each file that is the same.
---@return graze.Revision
function Revision.between(old, new)
  local self = { old = old, new = new, edited = {}, successors = {}, bytes = {} }
  setmetatable(self, Revision)
  local texts = {}
  for source, before in pairs(old) do
    local after = new[source]
    if not after or after == before or string.dump(before.main) == string.dump(after.main) then
      new[source] = before
    else
      self.edited[source] = true
      texts[#texts + 1] = { before.text or "", after.text or "" }
    end
  end
  self.renames = find_renames(texts)
  for source in pairs(self.edited) do
    self:match(root_of(old[source]), root_of(new[source]))
    self:unmatch_twins(old[source].root, old[source].functions)
  end
  return self
end

---What a table's key is called after the save, if it has been renamed.
---@param key any
---@return string?
function Revision:new_key(key)
  if type(key) == "string" and next(self.renames) then
    local name = self.renames["." .. key] or self.renames[key]
    return name and (name:gsub("^%.", ""))
  end
end

---@param closure function
---@return string
function Revision:bytes_of(closure)
  local id = prototype(closure)
  self.bytes[id] = self.bytes[id] or function_tree.bytes_of(closure)
  return self.bytes[id]
end

---@param closure function Made before the save.
---@return graze.Fate? # nil if the save has nothing new for it.
function Revision:fate(closure)
  local source = debug.getinfo(closure, "S").source
  if not self.edited[source] then
    return nil
  end
  local chunk, bytes = self.old[source], self:bytes_of(closure)
  local node = chunk.functions[bytes]
  local stray = not node and chunk.strays[bytes] or { was = node, is = node }
  local last = stray.is
  return last and { source = source, was = stray.was, last = last, is = self.successors[last] }
end

---@param closure function
---@param chunks table<string, graze.Chunk>
---@return graze.Function?
function Revision:function_of(closure, chunks)
  local chunk = chunks[debug.getinfo(closure, "S").source]
  return chunk and root_of(chunk) and chunk.functions[self:bytes_of(closure)]
end

---Whether the new closure is of the same function as the old.
---@param old function
---@param new function
---@return boolean
function Revision:is_successor(old, new)
  local fate = self:fate(old)
  if fate then
    return fate.is ~= nil and fate.is.bytes == self:bytes_of(new)
  end
  return self:bytes_of(old) == self:bytes_of(new)
end

---Notes that a function's old version goes on running, so that a later save still knows it.
---@param fate graze.Fate
function Revision:keep_stray(fate)
  local before, strays = self.old[fate.source].strays, self.new[fate.source].strays
  local function keep(node)
    local is = self.successors[before[node.bytes] and before[node.bytes].is or node]
    strays[node.bytes] = is and { was = node, is = is }
    for _, child in ipairs(node.children) do
      keep(child)
    end
  end
  keep(fate.was)
end

---Where a save first speaks of a name, or failing that where it first differs.
---@param name any
---@return string? # `file:line`
function Revision:place_of(name)
  local first
  for source in pairs(self.edited) do
    local old_lines, number = {}, 0
    for line in (self.old[source].text or ""):gmatch "([^\n]*)\n?" do
      old_lines[#old_lines + 1], old_lines[line] = line, true
    end
    for line in (self.new[source].text or ""):gmatch "([^\n]*)\n?" do
      number = number + 1
      local place = source:sub(2) .. ":" .. number
      if not old_lines[line] and type(name) == "string" and line:find(name, 1, true) then
        return place
      end
      first = first or line ~= old_lines[number] and place or nil
    end
  end
  return first
end

return Revision
