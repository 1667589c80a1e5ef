-- A game's small images from a zip, beside the same from its folder; and ten times as many.
local bench = require "tests.support.bench"
local host = require "tests.support.host"

bench.heading "Files"
local each = {}
for _, count in ipairs { 1000, 10000 } do
  local name = ("load %d images from a zip"):format(count)
  if bench.wanted(name) then
    local png = host.read(host.write_png(host.file("a.png", ""), 16, 16, function(x, y)
      return x, y, 0
    end))
    local files = {}
    for i = 1, count do
      files[("art/%d.png"):format(i)] = png
    end
    files["main.lua"] = ([[local start = os.clock()
      for i = 1, %d do require("graze").draw.image_size("art/" .. i .. ".png") end
      print(os.clock() - start)]]):format(count)
    local folder = host.folder(files)
    host.execute({ "zip", "-qr", "game.zip", "." }, { cwd = folder })
    local function seconds(game)
      local result = host.run { game, "--headless" }
      return assert(tonumber(result.stdout), result.stderr)
    end
    local packed, loose = seconds(folder .. "/game.zip"), seconds(folder)
    bench.row { name = name, graze = packed, peer = loose, peer_name = "a folder", target = 1 / 2 }
    host.write(folder .. "/main.lua", (files["main.lua"]:gsub("%.png", ".PNG")))
    each[count] = { [""] = loose / count, [", other case"] = seconds(folder) / count }
  end
end
for _, how in ipairs(each[1000] and each[10000] and { "", ", other case" } or {}) do
  bench.row {
    name = "one of 10000" .. how,
    graze = each[10000][how],
    peer = each[1000][how],
    peer_name = "one of 1000",
    target = 0.75,
  }
end
