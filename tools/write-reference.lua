-- Prints docs/api.md. Run from the top of the checkout, by `make docs`.
local classes, aliases = require("tools.annotations").read("scripts/types")

-- The order of the files in scripts/types. Any other comes last.
local AREAS = {
  "graze",
  "shapes",
  "world",
  "mover",
  "joints",
  "paths",
  "scene",
  "host",
  "input",
  "draw",
  "audio",
  "map",
}

local function say(format, ...)
  io.write(format:format(...), "\n")
end

local function cell(text)
  return (text:gsub("|", "\\|"))
end

local function short(type)
  return (type:gsub("graze%.(%u)", "%1"))
end

local function anchor(class)
  return (short(class.name):lower():gsub("%.", ""))
end

-- The classes that have a capital letter are types of values; the others are modules.
local function receiver(class)
  local type = class.name:match("%.(%u%w*)$")
  return type and type:match("%u%l*$"):lower() or class.name
end

local function signature(class, member)
  local params, returns = {}, {}
  for i, param in ipairs(member.params) do
    params[i] = ("%s%s: %s"):format(param.name, param.optional and "?" or "", short(param.type))
  end
  for i, value in ipairs(member.returns) do
    returns[i] = (value.name and value.name .. ": " or "") .. short(value.type)
  end
  return ("%s%s%s(%s)%s%s"):format(
    receiver(class),
    member.kind == "method" and ":" or ".",
    member.name,
    table.concat(params, ", "),
    #returns > 0 and " -> " or "",
    table.concat(returns, ", ")
  )
end

local function write_function(class, member)
  say("\n**`%s`**\\\n%s", signature(class, member), member.text)
  for _, values in ipairs { member.params, member.returns } do
    for _, value in ipairs(values) do
      if value.text ~= "" then
        say("- `%s`: %s", value.name or "result", value.text)
      end
    end
  end
end

local function write_fields(class)
  local heading = "\n| field | type | |\n|---|---|---|\n"
  for _, field in ipairs(class.members) do
    if field.kind == "field" then
      local name = field.name .. (field.optional and "?" or "")
      say("%s| `%s` | `%s` | %s |", heading, name, cell(short(field.type)), cell(field.text))
      heading = ""
    end
  end
end

local function write_class(class)
  say("\n## %s", short(class.name))
  local text = class.text
  for _, parent in ipairs(class.parents) do
    if classes[parent] then
      text = ("%s Has all of [%s](#%s)."):format(text, short(parent), anchor(classes[parent]))
    end
  end
  if text ~= "" then
    say("\n%s", text:match("^ ?(.*)"))
  end
  write_fields(class)
  for _, member in ipairs(class.members) do
    if member.kind ~= "field" then
      write_function(class, member)
    end
  end
end

local function has_functions(class)
  for _, member in ipairs(class.members) do
    if member.kind ~= "field" then
      return true
    end
  end
end

local area_rank = {}
for rank, area in ipairs(AREAS) do
  area_rank[area] = rank
end

-- Within an area, what can be called comes before the tables that it takes and gives.
local rank = {}
for i, class in ipairs(classes) do
  local area = class.name == "graze" and 0 or area_rank[class.file] or #AREAS + 1
  rank[class] = (area * 2 + (has_functions(class) and 0 or 1)) * #classes + i
end
table.sort(classes, function(a, b)
  return rank[a] < rank[b]
end)

say("# API reference\n")
say("`make docs` writes this page from the annotations in `scripts/types/`. `?` means optional.\n")
for _, class in ipairs(classes) do
  if has_functions(class) then
    say("- [%s](#%s)", short(class.name), anchor(class))
  end
end
for _, class in ipairs(classes) do
  write_class(class)
end
say("\n## Other types\n\n| name | type | |\n|---|---|---|")
for _, alias in ipairs(aliases) do
  say("| `%s` | `%s` | %s |", alias.name, cell(short(alias.type)), cell(alias.text))
end
