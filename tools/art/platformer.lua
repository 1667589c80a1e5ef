-- Makes the pictures, sounds and level of the scene `platformer`: lua5.4 tools/art/platformer.lua
local level = require "tools.art.platformer_level"
local picture = require "tools.art.picture"
local sound = require "tools.art.sound"
local sprites = require "tools.art.platformer_sprites"

local FOLDER = "scripts/scenes/platformer/"
local COLUMNS = 8
local palette = sprites.palette

-- The same scatter in every tile.
local function speckle(x, y)
  local n = (x % 16 * 73 + y % 16 * 151 + 7) * 2654435761 % 4294967296
  return (n ~ n >> 13) * 2246822519 % 4294967296 / 4294967296
end

local function paint(sheet, color_at)
  for y = 0, sheet.area.height - 1 do
    for x = 0, sheet.area.width - 1 do
      local color = color_at(x, y)
      if color then
        sheet:dot(x, y, color)
      end
    end
  end
  return sheet
end

local function stair_color(x, y)
  if not level.is_solid(x, y - 1) or not level.is_solid(x - 1, y) then
    return palette.i
  end
  local mortar = y % 4 == 3 or (x + y // 4 * 4) % 8 == 7
  return mortar and "#5f6685" or palette.I
end

local function land_color(x, y)
  if not level.is_solid(x, y) then
    return nil
  elseif level.at(x // 16, y // 16) == "s" then
    return stair_color(x, y)
  end
  local depth, grass = 0, 4 + (x // 2 * 5 % 8) % 3
  while depth < 8 and level.is_solid(x, y - depth - 1) do
    depth = depth + 1
  end
  if depth < grass then
    return depth == 0 and "#b6f06a" or depth < grass - 2 and palette.g or palette.G
  elseif depth == grass or not (level.is_solid(x - 1, y) and level.is_solid(x + 1, y)) then
    return "#5c3530"
  end
  local grain = speckle(x // 2, y // 2)
  return grain < 0.08 and "#a86c42" or grain > 0.9 and "#74432f" or palette.N
end

-- Returns the distinct tiles of the land, and the number of the one in each cell.
local function cut_land()
  local tiles, numbers, cells = {}, {}, {}
  for cell = 0, level.columns * level.rows - 1 do
    local column, row = cell % level.columns, cell // level.columns
    local kind, colors = level.at(column, row), {}
    if level.land[kind] or kind == "s" then
      for i = 0, 255 do
        colors[i + 1] = land_color(16 * column + i % 16, 16 * row + i // 16) or ""
      end
      local key = table.concat(colors, ",")
      if not numbers[key] then
        tiles[#tiles + 1] = { kind = kind, colors = colors }
        numbers[key] = #tiles
      end
      cells[cell] = numbers[key]
    end
  end
  return tiles, cells
end

local function water_color(x, y, phase)
  local depth = y - 5 - math.floor(1.3 * math.sin((x / 16 + phase / 4) * 2 * math.pi) + 0.5)
  return depth == 0 and "#e4f8ff" or depth == 1 and "#8fd6f5e8" or depth > 1 and "#3f9be0d8" or nil
end

local function coin_color(x, y, half_width)
  local across, down = (x - 7.5) / half_width, (y - 7.5) / 5.5
  local rim = ((x - 7.5) / (half_width + 1)) ^ 2 + ((y - 7.5) / 6.5) ^ 2
  if across ^ 2 + down ^ 2 > 1 then
    return rim <= 1 and "#7a4420" or nil
  end
  local slot = x == 8 and math.abs(down) < 0.5 and half_width > 2
  return (slot or across + down > 0.9) and palette.Y
    or across + down < -0.9 and palette.w
    or palette.y
end

local function make_tiles_and_level()
  local tiles, cells = cut_land()
  local ids, kinds = level.ids, {}
  local sheet = picture.new(16 * COLUMNS, 16 * math.ceil((ids.land + #tiles) / COLUMNS))
  local function tile(id)
    return sheet:region(id % COLUMNS * 16, id // COLUMNS * 16, 16, 16)
  end
  tile(ids["="]):pixel_art(sprites.plank, palette)
  tile(ids["^"]):pixel_art(sprites.spikes, palette)
  tile(ids["*"]):pixel_art(sprites.flowers, palette)
  paint(tile(ids.w), function()
    return water_color(0, 15, 0)
  end)
  for i, half_width in ipairs { 4.6, 3.4, 1.4, 3.4 } do
    paint(tile(ids["~"] + i - 1), function(x, y)
      return water_color(x, y, i)
    end)
    paint(tile(ids.o + i - 1), function(x, y)
      return coin_color(x, y, half_width)
    end)
  end
  for i = 1, 2 do
    tile(ids.k + i - 1):pixel_art(sprites.lantern[i], palette)
    tile(ids.F + i - 1):pixel_art(sprites.flag[i], palette)
    tile(ids.e + i - 1):pixel_art(sprites.beetle[i], palette)
  end
  for i, land in ipairs(tiles) do
    kinds[i] = land.kind
    paint(tile(ids.land + i - 1), function(x, y)
      return land.colors[16 * y + x + 1]:match(".+")
    end)
  end
  sheet:save(FOLDER .. "tiles.png")
  level.save_tileset(FOLDER .. "tiles.tsx", kinds, sheet)
  level.save_map(FOLDER .. "level.tmx", function(column, row)
    local number = cells[row * level.columns + column]
    return number and ids.land + number - 1
  end)
end

-- How far inside the deepest of some round puffs a pixel is, and how high up that puff, in -1..1.
local function in_puffs(puffs, x, y)
  local deepest, height = -math.huge, 0
  for _, puff in ipairs(puffs) do
    local depth = -picture.circle(table.unpack(puff))(x + 0.5, y + 0.5)
    if depth > deepest or depth > 1.5 then
      height = (puff[2] - y + (puff[1] - x) / 2) / puff[3]
    end
    deepest = math.max(deepest, depth)
  end
  return deepest, height
end

local function tree_color(x, y)
  local puffs = { { 24, 13, 12 }, { 12, 25, 11 }, { 36, 24, 11 }, { 18, 34, 9 }, { 30, 33, 10 } }
  local depth, height = in_puffs(puffs, x, y)
  if depth > 0 then
    local light = height + 0.4 * speckle(x // 2, y // 2)
    return depth < 1 and "#27684a"
      or light > 0.65 and "#8fd865"
      or light > -0.15 and "#56b45a"
      or "#388a52"
  end
  local half = 3 + math.max(y - 58, 0) // 2
  if y > 36 and math.abs(x - 23.5) < half then
    return (y < 46 or x > 24) and "#5c3530" or palette.N
  end
end

local function cloud_color(x, y)
  local puffs = {
    { 40, 32, 10 },
    { 55, 27, 14 },
    { 72, 33, 9 },
    { 168, 18, 7 },
    { 180, 15, 10 },
    { 193, 19, 6 },
  }
  local floor = x < 120 and 38 or 22
  if y < floor and in_puffs(puffs, x, y) > 0 then
    return y >= floor - 3 and "#d8ecfa" or "#ffffff"
  end
end

local function hill_color(x, y)
  local turn = x / 256 * 2 * math.pi
  local far = 24 + 13 * math.sin(2 * turn) + 8 * math.sin(3 * turn + 1)
  local near = 58 + 9 * math.sin(turn + 2) + 6 * math.sin(4 * turn)
  if y > near then
    return y < near + 2 and "#93d6b0" or "#79c2a4"
  end
  return y > far + 2 and "#9fcbe0" or y > far and "#c0e2f0" or nil
end

local function lift_color(x, y)
  local edge = math.min(x, 47 - x, y, 7 - y)
  if edge == 0 then
    return (x % 47 ~= 0 or y % 7 ~= 0) and palette.k or nil
  end
  return y == 1 and palette.w
    or y == 6 and palette.Y
    or (x + y) // 4 % 2 == 0 and palette.y
    or palette.r
end

make_tiles_and_level()
paint(picture.new(48, 64), tree_color):save(FOLDER .. "tree.png")
paint(picture.new(256, 40), cloud_color):save(FOLDER .. "clouds.png")
paint(picture.new(256, 200), hill_color):save(FOLDER .. "hills.png")
paint(picture.new(48, 8), lift_color):save(FOLDER .. "lift.png")
picture.new(7, 7):pixel_art(sprites.heart, palette):save(FOLDER .. "heart.png")
local hero = picture.new(16 * #sprites.hero, 16)
for i, pose in ipairs(sprites.hero) do
  hero:region(16 * (i - 1), 0, 16, 16):pixel_art(pose, palette)
end
hero:save(FOLDER .. "hero.png")

sound.save(FOLDER .. "jump.wav", { { 260, 620, length = 0.16, wave = "square", volume = 0.16 } })
sound.save(FOLDER .. "coin.wav", sound.tune("B5 E6", 0.06, "triangle"))
sound.save(FOLDER .. "stomp.wav", { { 320, 90, length = 0.14, wave = "square" } })
sound.save(FOLDER .. "lantern.wav", sound.tune("G4 D5 G5", 0.07, "sine"))
sound.save(FOLDER .. "hurt.wav", {
  { 440, 110, length = 0.35, wave = "triangle" },
  { 2400, 600, length = 0.25, wave = "noise", volume = 0.15 },
})
sound.save(FOLDER .. "win.wav", sound.tune("G4 C5 E5 G5 E5 G5 C6", 0.1, "triangle"))
sound.save(FOLDER .. "lose.wav", sound.tune("E4 D4 C4 G3", 0.17, "triangle"))
