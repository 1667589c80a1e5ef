-- Names a level that play has built and graze cannot build again, at a save that would change it.
local prototype = require("host.reference_patching").prototype
local run = require "runtime.game.run_state"
local align = require "runtime.reload.align"
local anchor = require "runtime.reload.anchor"
local Baseline = require "runtime.reload.baseline"
local cells = require "runtime.reload.cells"
local load_dependencies = require "runtime.reload.load_dependencies"
local level_calls = require "runtime.reload.level_calls"
local level_detection = require "runtime.reload.level_detection"

local NOTE = "%s:%d: this level stays as it was, as graze cannot build it again; F6 replays"

---@param chunk graze.Chunk
---@return string[] # Without their comments.
local function lines_of(chunk)
  local lines = {}
  for line in (chunk.text or ""):gmatch "([^\n]*)\n?" do
    lines[#lines + 1] = line:gsub("%s*%-%-.*", "")
  end
  return lines
end

---The block round a line and its loops, by indentation: the rest of `update` is not the level's.
---@param lines string[]
---@param number integer
---@param node graze.Function
---@return string
local function block_at(lines, number, node)
  local depth, first, last = (lines[number] or ""):find "%S" or 0, number, number
  local function is_within(at)
    local line = at >= node.line and at <= node.last_line and lines[at]
    return line and (line:find "%S" or depth) >= depth
  end
  while is_within(first - 1) do
    first = first - 1
  end
  local opening = first > node.line and lines[first - 1]
  if opening and (opening:find "^%s*for%s" or opening:find "^%s*while%s") then
    return block_at(lines, first - 1, node)
  end
  while is_within(last + 1) do
    last = last + 1
  end
  local block = table.concat(lines, " ", first, math.min(last, #lines))
  return ((" " .. block .. " "):gsub("%s+", " "))
end

---@param olds string[]
---@param news string[]
---@param number integer
---@return integer # Where a line is after the save. One that was edited keeps to the line above.
local function follow(olds, news, number)
  local alignment, above = align.new(olds, news), number
  alignment:by_key(tostring)
  while above > 0 and not alignment.new_of[above] do
    above = above - 1
  end
  return (alignment.new_of[above] or 0) + number - above
end

---Whether a save has changed data that a block names, or a function that it calls.
---@param block string
---@param site graze.LevelSite
---@param pairing graze.Pairing Of the files' old and new snapshots.
---@return boolean
local function are_inputs_edited(block, site, pairing)
  local choice = run.baseline.loads[#run.baseline.loads].choice
  local uses, met = { _ENV = "path" }, choice and { [choice.levels] = true } or {}
  for name, next_to in block:gmatch "([%a_][%w_]*) ?([.:({]?)" do
    uses[name] = next_to == "" and "whole" or next_to:find "[({]" and "call" or uses[name] or "path"
  end
  local function is_edited(object, use)
    local entries = pairing.old.entries[object]
    if not (entries and use) or met[object] or rawequal(object, site.maker) then
      return false
    elseif type(object) == "function" and not cells.names[object] then
      return use == "call" and load_dependencies.is_code_edited({ object }, pairing.revision)
    end
    met[object] = true
    local function use_of(key)
      return (cells.names[object] or use == "whole") and use or uses[key]
    end
    for _, key in ipairs(pairing.new_of[object] and pairing:changes(object) or {}) do
      if use_of(key) then
        return true
      end
    end
    for key, value in next, entries do
      if is_edited(value, use_of(key)) then
        return true
      end
    end
    return false
  end
  for _, input in ipairs(site.inputs) do
    if is_edited(input, "whole") then
      return true
    end
  end
  for name, cell in next, pairing.old.entries[site.builder] or {} do
    if is_edited(cell, uses[name]) then
      return true
    end
  end
  return false
end

---@param site graze.LevelSite
---@param pairing graze.Pairing
---@return boolean is_affected
---@return integer line Where the save has put the site.
---@return boolean? is_unmerged Whether it has edited the block itself, which no fresh start runs.
local function examine(site, pairing)
  local revision, source = pairing.revision, debug.getinfo(site.builder, "S").source
  local node = revision:function_of(site.builder, revision.old)
  if not node then
    return false, site.line
  end
  local olds, fate = lines_of(revision.old[source]), revision:fate(site.builder)
  local block, line = block_at(olds, site.line, node), site.line
  if fate and fate.is then
    local news = lines_of(revision.new[source])
    line = follow(olds, news, site.line)
    if fate.is.own ~= node.own and block ~= block_at(news, line, fate.is) then
      return true, line, not level_calls.has_load_run(site.builder)
    end
  end
  return are_inputs_edited(block, site, pairing), line
end

---Call before the merge.
---@param older graze.Baseline
---@param pairing graze.Pairing Of the files' old and new snapshots.
---@return table<string, true> notes
return function(older, pairing)
  local notes, findings, in_play, merged = {}, {}, nil, nil
  for world, site in next, older.worlds do
    -- One line may have made thousands.
    local key = ("%d %d %p"):format(prototype(site.builder), site.line, site.inputs[#site.inputs])
    findings[key] = findings[key] or { examine(site, pairing) }
    local is_affected, is_unmerged
    is_affected, site.line, is_unmerged = table.unpack(findings[key])
    -- A world that each frame makes anew is about to have the edit.
    if is_affected and site.frame < run.frame then
      in_play = in_play or Baseline.look_at_play()
      merged = merged or anchor.to_play(older, Baseline.root)
      local is_stale = site.maker ~= nil or is_unmerged or not merged[world]
      if site.serials then
        is_stale = site ~= (older.level or {}).site
          and level_detection.is_standing(world, table.unpack(site.serials))
      end
      if in_play[world] and is_stale then
        notes[NOTE:format(debug.getinfo(site.builder, "S").source:sub(2), site.line)] = true
      end
    end
  end
  return notes
end
