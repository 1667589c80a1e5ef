-- An input is a map, a tileset, a template and a project, with form feeds between them.
-- It must be refused with a message that names a file, or else work in every way.
package.path = "scripts/?.lua"
local graze = require "graze"

local PARTS = { tsx = 2, tsj = 2, tx = 3, tj = 3, ["tiled-project"] = 4 }
local files

package.loaded["runtime.game.assets"] = {
  read = function(path)
    return files[path == "file:level" and 1 or PARTS[path:match("[^.]*$")]],
      path .. ": no such file"
  end,
  join = function(_, relative)
    return "file:" .. relative
  end,
}
package.loaded["runtime.game.draw_list"] = {
  discarding = function()
    return false
  end,
}
package.loaded["runtime.api.draw"] = {
  image_size = function(path)
    assert(path:find("png$"), "no such file")
    return 32, 32
  end,
  view = function()
    return -20, -20, 100, 60
  end,
  rgba = function()
    return 1, 1, 1, 1
  end,
  sprites = function(_, list, options)
    assert(#list % #options.fields == 0 and (options.width or options.scale) >= 0)
  end,
  text = function(text)
    assert(type(text) == "string")
  end,
}
package.loaded["runtime.game.run_state"] = { frame = 7 }

local map = require "runtime.api.map"

local function use(level)
  level:draw()
  level:bounds()
  for _, object in ipairs(level.objects) do
    assert(object.shape.data == object and type(object.class) == "string")
  end
  level:add_to(graze.World(), { merge = #files[1] % 2 == 0 })
end

local function attempt(run, ...)
  local ok, result = xpcall(run, function(message)
    return message:find("^file:") or debug.traceback(message)
  end, ...)
  assert(ok or type(result) ~= "string", result)
  return ok and result
end

local function try(input)
  files = {}
  for file in (input .. "\f"):gmatch("([^\f]*)\f") do
    files[#files + 1] = file
  end
  local level = attempt(map.load, "file:level", { project = files[4] and "file:a.tiled-project" })
  if level then
    attempt(use, level)
  end
end

local VALUES =
  { "0", "-1", "1", "2", "0.5", "17", "1e-300", "1e12", "-1e12", "1e308", "2147483649" }
table.move(
  { "-9223372036854775808", "999999", "[]", "{}", "[[]]", "[1]", "true", "null" },
  1,
  8,
  12,
  VALUES
)

local function pick(input, pattern)
  local found = {}
  for from, text, to in input:gmatch(pattern) do
    found[#found + 1] = { from = from, text = text, to = to }
  end
  return found[math.random(#found + 1)] or { from = 1, text = "", to = 1 }
end

-- Changes that keep the syntax whole, which changes of single bytes seldom do.
local function mutate(input, seed)
  math.randomseed(seed)
  local pattern = ({
    '="()([^"]*)()',
    ":()([^,{}]*)()",
    "()(%a+)()",
    "()(<[^<]*/>)()",
    ":()(%b[])()",
  })[math.random(5)]
  local place, donor = pick(input, pattern), pick(input, pattern)
  local text = ({ donor.text, donor.text .. place.text, VALUES[math.random(#VALUES)] })[math.min(
    math.random(4),
    3
  )]
  return input:sub(1, place.from - 1) .. text .. input:sub(place.to)
end

return try, mutate
