local maps = require "tests.support.maps"

local GOOD =
  maps.tmx(2, 1, maps.tileset() .. maps.layer("a", "1,2") .. '<objectgroup name="things"/>')

local function with_data(data, width, height)
  local form = '<layer name="a" width="%d" height="%d"><data %s</data></layer>'
  return maps.tmx(
    width or 3,
    height or 2,
    maps.tileset() .. form:format(width or 3, height or 2, data)
  )
end

local function changed(from, to)
  return (GOOD:gsub(from, to))
end

describe("a map that cannot be used names the file and the cause", function()
  local cases = {
    ["unknown orientation"] = {
      changed("orthogonal", "round"),
      "level.tmx:2: the map has orientation",
    },
    ["unknown stagger axis"] = { changed('orthogonal"', 'hexagonal" staggeraxis="z"'), "y or x" },
    ["flat cells"] = { changed('orthogonal"', 'oblique" skewx="8" skewy="8"'), "have no area" },
    ["missing map"] = { {}, "cannot open level.tmx: no such file" },
    ["missing tileset"] = {
      maps.tmx(1, 1, '<tileset firstgid="1" source="gone.tsx"/>'),
      "level.tmx:3: the map needs the tileset gone.tsx",
    },
    ["missing image"] = {
      changed("tiles.png", "gone%%s.png"),
      "level.tmx:3: tileset 'tiles' needs the image gone%s.png: no such file",
    },
    ["missing template"] = {
      maps.tmx(1, 1, '<objectgroup><object id="4" template="gone.tx"/></objectgroup>'),
      "level.tmx:3: object 4 needs the template gone.tx",
    },
    ["map as its own tileset"] = {
      maps.tmx(1, 1, '<tileset firstgid="1" source="level.tmx"/>'),
      "level.tmx: expected a Tiled tileset, found 'map'",
    },
    ["damaged tileset"] = {
      {
        ["level.tmx"] = maps.tmx(1, 1, '<tileset firstgid="1" source="t.tsx"/>'),
        ["t.tsx"] = "<tileset>\n</tile>",
      },
      "t.tsx:2: mismatched tag",
    },
    ["empty file"] = { "", "level.tmx: the file is empty" },
    ["picture as a map"] = {
      maps.pictures()["tiles.png"],
      "level.tmx: the file is neither XML nor JSON",
    },
    ["other JSON"] = { '{"name": "package"}', "level.tmx: the map has no tilewidth and no layers" },
    ["cut-off XML"] = { GOOD:sub(1, -30), "level.tmx:3: the file is cut off" },
    ["cut-off JSON"] = {
      '{"width": 2,\n"layers": [{"data": [1, 2',
      "level.tmx:2: the file is cut off",
    },
    ["cut-off zlib"] = {
      with_data('encoding="base64" compression="zlib">eJxjZGBgYGKAAGYG'),
      "layer 'a' has damaged zlib data: it is cut off",
    },
    ["cut-off zstd"] = {
      with_data('encoding="base64" compression="zstd">KLUv/SQYwQAAAQAAAAIA'),
      "layer 'a' has damaged zstd data: it is cut off",
    },
    ["too much zlib"] = {
      with_data('encoding="base64" compression="zlib">eJxjZGBgYGKAAGYGhgYWBgYHRgaGBwAHQAGs', 1, 1),
      "layer 'a' has damaged zlib data: it holds more than it should",
    },
    ["bad base64"] = { with_data('encoding="base64">AQ*A'), "layer 'a' has damaged base64 data" },
    ["unknown compression"] = {
      with_data('encoding="base64" compression="lzma">AQAA'),
      "has compression 'lzma', which should be zlib, gzip or zstd",
    },
    ["too few cells"] = {
      with_data('encoding="csv">1,2,3,4'),
      "level.tmx:3: layer 'a' should have 3 x 2 = 6 cells, and has 4",
    },
    ["word among cells"] = {
      with_data('encoding="csv">1,2,3,4,x,6'),
      "layer 'a' has something that is not a gid in column 1, row 1",
    },
    ["cell past 32 bits"] = {
      with_data('encoding="csv">1,4294967296,3,4,5,6'),
      "not a gid in column 1, row 0",
    },
    ["gid out of range"] = {
      with_data('encoding="csv">1,2,3,4,5,17'),
      "level.tmx:3: layer 'a' has gid 17 in column 2, row 1,"
        .. " which is out of range: tileset 'tiles' starts at gid 1 and has 16 tiles",
    },
    ["gid with no tileset"] = {
      maps.tmx(1, 1, '<objectgroup><object id="2" gid="5"/></objectgroup>'),
      "object 2 has gid 5, which is out of range",
    },
    ["animation out of range"] = {
      changed(
        "</tileset>",
        '<tile id="0"><animation><frame tileid="16" duration="1"/></animation></tile>%0'
      ),
      "tile 0 of tileset 'tiles' is animated with tile 16",
    },
    ["too many cells"] = {
      with_data('encoding="csv">1', 100000, 100000),
      "level.tmx:3: layer 'a' takes the map past the limit of 50000000 cells",
    },
    ["too wide"] = {
      maps.tmx(2000000000, 1, ""),
      "the map has width '2000000000', which should be a whole number from 0 to the limit of "
        .. "1000000",
    },
    ["tiles of no size"] = {
      changed('tilewidth="8"', 'tilewidth="0"'),
      "the map has tilewidth '0'",
    },
    ["position that is no number"] = {
      maps.tmx(1, 1, '<objectgroup><object id="1" x="1e999"/></objectgroup>'),
      "object 1 has x '1e999', which should be a number",
    },
    ["property of the wrong type"] = {
      maps.tmx(1, 1, '<properties><property name="hp" type="int" value="many"/></properties>'),
      "level.tmx:3: property 'hp' has value 'many', which should be a number",
    },
    ["endless groups"] = {
      maps.tmx(1, 1, ("<group>"):rep(5000)),
      "level.tmx:3: elements are nested more than 100 deep",
    },
    ["endless JSON"] = {
      ('{"a":'):rep(500) .. "1" .. ("}"):rep(500),
      "level.tmx:1: values are nested more than 100 deep",
    },
    entities = {
      '<!DOCTYPE map [<!ENTITY a "b">]><map/>',
      "level.tmx:1: a DOCTYPE with declarations",
    },
  }

  -- One run tries them all, each in a folder of its own.
  local messages
  setup(function()
    local files, calls = {}, {}
    for name, case in pairs(cases) do
      local folder = "case" .. #calls .. "/"
      calls[#calls + 1] = ("[%q] = select(2, pcall(graze.map.load, %q))"):format(
        name,
        folder .. "level.tmx"
      )
      files[folder .. "tiles.png"] = maps.pictures()["tiles.png"]
      for file, bytes in pairs(type(case[1]) == "table" and case[1] or { ["level.tmx"] = case[1] }) do
        files[folder .. file] = bytes
      end
    end
    messages = maps.ask(files, "return {" .. table.concat(calls, ",") .. "}")
  end)

  for name, case in pairs(cases) do
    it(name, function()
      assert.matches(case[2], messages[name]:gsub("case%d+/", ""), 1, true)
    end)
  end

  for name, text in pairs {
    XML = maps.tmx(1, 1, ("<group/>"):rep(200000)),
    JSON = '{"layers": [' .. ("[[]],"):rep(400000) .. "0]}",
  } do
    it("or says that its " .. name .. " needs more memory than the game may have", function()
      local source = 'require("graze").map.load("level.tmx")'
      local result = maps.run(maps.folder(text), source, "--memory-limit", 16)
      assert.equal(1, result.status)
      assert.matches("memory", result.stderr)
    end)
  end

  it("and ends the run with status 1 and the line of the call", function()
    local source =
      'local graze = require "graze"\nreturn { load = function()\ngraze.map.load("level.tmx") end }'
    local result = maps.run(maps.folder(changed("orthogonal", "round")), source, "--frames", 1)
    assert.equal(1, result.status)
    assert.matches("main.lua:3: level.tmx:2: the map has orientation", result.stderr, 1, true)
  end)
end)

describe("a wrong call says what is wrong", function()
  local cases = {
    { "graze.map.load()", "bad argument #1 to 'load' (string expected, got nil)" },
    { "level().draw()", "write map:draw(...)" },
    { "level():add_to({})", "bad argument #1 to 'add_to' (World expected, got a table)" },
    {
      "level():add_to(graze.World(), { marge = true })",
      "'add_to' has no option 'marge' (it has fields, filter, layers, merge)",
    },
    {
      "level():add_to(graze.World(), { layers = 'b' })",
      "level.tmx has no layer 'b' (it has: a, things)",
    },
    {
      "level().layers.a:get(0.5, 0)",
      "bad argument #1 to 'get' (a whole number expected, got 0.5)",
    },
    { "level().layers.a:set(2, 0, 1)", "column 2, row 0 is outside the map" },
    {
      "level().layers.a:set(0, 0, 17)",
      "bad argument #3 to 'set' (a tile of this map expected, got 17)",
    },
    { "level().layers.things:get(0, 0)", "'get' needs a tile layer, and 'things' is not one" },
    { "graze.map.parse('..\\n.?', {})", "the legend has no entry for '?', in column 1, row 1" },
    {
      "graze.map.parse('#', { wall = '#' })",
      "a key of the legend must be one character, got 'wall'",
    },
    {
      "graze.map.parse('#', { ['#'] = { shape = 3 } })",
      "entry for '#' is wrong: shape must be a shape, got number",
    },
    {
      "graze.map.parse('#', { ['#'] = { image = 'tiles.png', frame = 5 } })",
      "tiles.png has frames 1 to 4, not 5",
    },
    {
      "graze.map.parse('', {}, { tile_width = 0 })",
      "tile_width must be a whole number from 1 to 16384, got 0",
    },
  }

  local messages
  setup(function()
    local calls = {}
    for i, case in ipairs(cases) do
      calls[i] = ("(select(2, pcall(function() %s end)))"):format(case[1])
    end
    messages = maps.ask(GOOD, "return {" .. table.concat(calls, ",") .. "}")
  end)

  for i, case in ipairs(cases) do
    it(case[1], function()
      assert.matches(case[2], messages[i], 1, true)
    end)
  end
end)
