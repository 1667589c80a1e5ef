local host = require "tests.support.host"
local screen = require "tests.support.screen"

local FILES = {
  ["quad.png"] = screen.png_of "rg by",
  ["wide.png"] = screen.png_of "rgb yyw",
  -- Frames of 2 x 1 with a margin and spacing of 1, and no margin on the right or at the bottom.
  ["sheet.png"] = screen.png_of "wwwwww wrrwgg wwwwww wbbwyy",
  ["tiles.png"] = screen.png(12, 12, function(x, y)
    return table.unpack(x // 4 == 1 and y // 4 == 1 and { 0, 255, 0, 128 } or { 255, 0, 0 })
  end),
}

local function letters(code, width, height)
  return screen.letters(screen.picture { draw = code, files = FILES }, 0, 0, width, height)
end

local function converted(format, ...)
  local folder = host.folder { ["in.png"] = screen.png_of(("rrrrrrrrbbbbbbbb "):rep(8)) }
  local words = { "convert", "in.png", ... }
  words[#words + 1] = format .. ":out"
  assert.are.equal(0, host.execute(words, { cwd = folder }).status)
  return host.read(folder .. "/out")
end

local function png_chunk(name, data)
  local crc = 0xffffffff
  for _, byte in ipairs { (name .. data):byte(1, -1) } do
    crc = crc ~ byte
    for _ = 1, 8 do
      crc = crc >> 1 ~ (crc & 1) * 0xedb88320
    end
  end
  return (">I4"):pack(#data) .. name .. data .. (">I4"):pack(crc ~ 0xffffffff)
end

local function blank_gif(width, height)
  local size = ("<I2I2"):pack(width, height)
  return "GIF89a" .. size .. "\128\0\0\0\0\0\255\255\255,\0\0\0\0" .. size .. "\0\2\2D\1\0;"
end

describe("drawing images", function()
  local CASES = {
    { "0, 0", "rgb. yyw. .... ...." },
    { "0.7, 1.2", ".... .rgb .yyw ...." },
    { "-1, -1", "yw.. .... .... ...." },
    { "0, 0, { flip_x = true }", "bgr. wyy. .... ...." },
    { "0, 0, { flip_y = true }", "yyw. rgb. .... ...." },
    { "0, 0, { flip_diagonal = true }", "ry.. gy.. bw.. ...." },
    { "0, 0, { flip_diagonal = true, flip_x = true }", "yr.. yg.. wb.. ...." },
    { "0, 0, { flip_diagonal = true, flip_y = true }", "bw.. gy.. ry.. ...." },
    { "2, 0, { angle = math.pi / 2 }", "yr.. yg.. wb.. ...." },
    { "4, 0, { scale_x = -1 }", ".bgr .wyy .... ...." },
    { "4, 4, { origin_x = 1, origin_y = 1 }", ".... .... .rgb .yyw" },
    { "1.5, 2, { centered = true }", ".... rgb. yyw. ...." },
    { "0, 0, { scale = 2, filter = 'nearest' }", "rrgg rrgg yyyy yyyy" },
    { "0, 0, { height = 4, filter = 'nearest' }", "rgb. rgb. yyw. yyw." },
    { "0, 0, { source = { 1, 0, 2, 1 } }", "gb.. .... .... ...." },
    { "0, 0, { tint = 'red' }", "r... rrr. .... ...." },
    { "0, 0, { color_key = 'yellow' }", "rgb. ..w. .... ...." },
    { "0, 0, { scale = 0 }", ".... .... .... ...." },
  }
  for _, case in ipairs(CASES) do
    it("places " .. case[1], function()
      assert.are.equal(case[2], letters("draw.image('wide.png', " .. case[1] .. ")", 4, 4))
    end)
  end

  it("counts the frames of a sheet along its rows", function()
    local code = [[for frame = 1, 4 do
      local options = { frame = frame, frame_width = 2, frame_height = 1, margin = 1, spacing = 1 }
      draw.image("sheet.png", frame * 2 - 2, 0, options)
    end]]
    assert.are.equal("rrggbbyy. .........", letters(code, 9, 2))
  end)

  it("blends between pixels when it enlarges, and averages them when it shrinks", function()
    local files = {
      ["ramp.png"] = screen.png_of ".w",
      ["stripes.png"] = screen.png_of(((".......w"):rep(8) .. " "):rep(64)),
    }
    local picture = screen.picture {
      files = files,
      draw = [[draw.image("ramp.png", 0, 0, { scale = 10 })
        draw.image("stripes.png", 0, 20, { scale = 1 / 8 })]],
    }
    for x = 0, 19 do
      assert.near(255 * math.max(0, math.min((x - 4.5) / 10, 1)), picture:pixel(x, 5), 1.5)
    end
    assert.near(255 / 8, picture:pixel(3, 23), 1)
  end)

  it("turns about the origin", function()
    local picture = screen.picture {
      files = FILES,
      draw = [[draw.image("quad.png", 50, 50,
        { centered = true, scale = 20, angle = math.pi / 4, filter = "nearest" })]],
    }
    local seen = {}
    local places = { { 50, 24 }, { 75, 50 }, { 24, 50 }, { 50, 75 }, { 33, 33 }, { 50, 20 } }
    for i, at in ipairs(places) do
      seen[i] = screen.letters(picture, at[1], at[2], 1, 1)
    end
    assert.are.equal("rgby..", table.concat(seen))
  end)

  it("fades by opacity", function()
    local picture =
      screen.picture { files = FILES, draw = "draw.image('quad.png', 0, 0, { opacity = 0.2 })" }
    assert.are.equal("#333300", picture:color(1, 1))
  end)

  it("draws many sprites from a flat list or on shapes", function()
    local code = [[
      draw.sprites("quad.png", { 0, 0, 2, 0 })
      draw.sprites("wide.png", { 0, 2, 1, 0, 2, 3, 1, 3 }, { y = 2, frame_width = 1,
        frame_height = 1, fields = { "x", "frame" } })
      draw.sprites("quad.png", { 0, 3, 1, "white", 2, 3, 2, "red" },
        { fields = { "x", "y", "flip", "tint" } })
      draw.sprites("quad.png", { graze.Circle(5, 1, 9), graze.Rect(4, 2, 2, 4) })]]
    assert.are.equal("rgrgrg bybyby gbb... gr.rrg ybr.by", letters(code, 6, 5))
  end)

  for _, filter in ipairs { "nearest", "linear" } do
    it("leaves no seam between tiles, and no neighbour in them, with " .. filter, function()
      for _, zoom in ipairs { 0.31, 0.5, 1, 1.25, 2.37, 7.5 } do
        local code = [[
          draw.camera(200.5, 199.3, %s)
          local list = {}
          for i = 0, 9999 do
            table.move({ i %% 100 * 4, i // 100 * 4, i %% 8 }, 1, 3, #list + 1, list)
          end
          draw.sprites("tiles.png", list, { fields = { "x", "y", "flip" }, frame = 5,
            frame_width = 4, frame_height = 4, filter = "%s" })]]
        local picture = screen.picture { files = FILES, draw = code:format(zoom, filter) }
        assert.is_true(picture.bytes == ("\0\128\0\255"):rep(100 * 100), "zoom " .. zoom)
      end
    end)
  end

  it("reads every kind of PNG, and other formats, whatever the file is called", function()
    local files = {
      converted "PNG8",
      converted "PNG24",
      converted "PNG48",
      converted("PNG64", "-interlace", "PNG"),
      converted("JPG", "-quality", 100, "-sampling-factor", "1x1"),
      converted("JPG", "-quality", 100, "-interlace", "JPEG"),
      converted "GIF",
      converted "BMP3",
      converted "TGA",
      converted("WEBP", "-define", "webp:lossless=true"),
    }
    local named = {}
    for i, bytes in ipairs(files) do
      named[i .. " é.png"] = bytes
    end
    local picture = screen.picture {
      files = named,
      draw = [[for i = 1, 10 do
        draw.image(i .. " é.png", 0, i * 8)
        assert(draw.image_size(i .. " é.png") == 16)
      end]],
    }
    for i = 1, #files do
      local r, _, b = picture:pixel(2, i * 8 + 4)
      assert.is_true(r > 250 and b < 5, "file " .. i)
      assert.is_true(select(3, picture:pixel(13, i * 8 + 4)) > 250, "file " .. i)
    end
  end)

  it("keeps the colours that were painted, whatever the PNG says of gamma", function()
    local plain = screen.png(1, 1, function()
      return 0x64, 0x96, 0xc8
    end)
    local after_header = plain:sub(34):gsub("^%z%z%z\1sRGB.....", "")
    local gamma = png_chunk("gAMA", (">I4"):pack(55556))
    local picture = screen.picture {
      files = { ["a.png"] = plain:sub(1, 33) .. gamma .. after_header },
      draw = [[draw.image("a.png", 0, 0) draw.image("a.png", 1, 0, { color_key = "#6496c8" })]],
    }
    assert.are.same({ "#6496c8", "#000000" }, { picture:color(0, 0), picture:color(1, 0) })
  end)

  it("reads every kind of PNG alike", function()
    local kinds = {
      { "-define", "png:format=png8" },
      { "-define", "png:format=png48" },
      { "-define", "png:format=png64", "-interlace", "PNG" },
      { "-define", "png:color-type=0", "-define", "png:bit-depth=4" },
      { "-define", "png:color-type=4", "-define", "png:bit-depth=16" },
    }
    local files = {}
    for i, kind in ipairs(kinds) do
      local words = { "convert", "-size", "3x3", "xc:#666666", "-set", "gamma", "0.8" }
      table.move(kind, 1, #kind, #words + 1, words)
      words[#words + 1] = "png:-"
      files[i .. ".png"] = host.execute(words).stdout
    end
    local draw = "for i = 1, 5 do draw.image(i .. '.png', 3 * i, 0) end"
    local picture = screen.picture { files = files, draw = draw }
    for i in ipairs(kinds) do
      assert.are.equal("#666666", picture:color(3 * i + 1, 1), i)
    end
  end)

  it("names the file and the cause when it cannot be used", function()
    local whole = host.read(host.root .. "/assets/circle.png")
    local files = {
      ["quad.png"] = FILES["quad.png"],
      ["cut.png"] = whole:sub(1, 200),
      ["empty.png"] = "",
      ["text.png"] = "<html>Not found</html>",
      ["huge.png"] = whole:sub(1, 8)
        .. png_chunk("IHDR", (">I4I4"):pack(100000, 100000) .. whole:sub(25, 29))
        .. whole:sub(34),
      ["huge.gif"] = blank_gif(60000, 60000),
      ["wide.gif"] = blank_gif(16385, 1),
      ["cut.jpg"] = "\xff\xd8\xff\xe0",
      -- SDL_image 2.6 frees a wild pointer on this one.
      ["wild.gif"] = "GIF89a\6\0\5\0\240\0\0\255\180\255\255\0\0\0!\249\4\1\0\0\1\0,\0\0\0\0"
        .. "\4\0\5\0\0\2\7`\12\14\203\134\172\23\10\0;",
    }
    screen.assert_refused({
      { "draw.image('none.png', 0, 0)", "none.png" },
      { "draw.image('cut.png', 0, 0)", "'cut.png': the PNG file is damaged" },
      { "draw.image('empty.png', 0, 0)", "'empty.png': the file is empty" },
      { "draw.image('text.png', 0, 0)", "'text.png': it is not a PNG" },
      { "draw.image('huge.png', 0, 0)", "100000 x 100000; the limit is" },
      { "draw.image('huge.gif', 0, 0)", "it is too large; the limit is" },
      { "draw.image('wide.gif', 0, 0)", "16385 x 1; the limit is" },
      {
        "draw.image('cut.jpg', 0, 0)",
        "'cut.jpg': it is not a PNG, JPEG, GIF, BMP, WebP or TGA file, or is cut off",
      },
      { "draw.image('wild.gif', 0, 0)", "file is damaged" },
      { "draw.image(nil, 0, 0)", "path of the image expected" },
      { "draw.image('quad.png', 0, 0, { rotation = 1 })", "no option 'rotation'" },
      { "draw.image('quad.png', 0, 0, { scale = 0 / 0 })", "'scale' must be a number" },
      { "draw.image('quad.png', 0, 0, { filter = 'pixel' })", "linear, nearest, got 'pixel'" },
      { "draw.image('quad.png', 0, 0, { frame = 3, frame_width = 1 })", "no frame 3" },
      { "draw.image('quad.png', 0, 0, { frame = 1.5 })", "whole number from 1, got 1.5" },
      { "draw.image('quad.png', 0, 0, { frame_width = 3 })", "which is 2 x 2" },
      { "draw.image('quad.png', 0, 0, { source = { 1, 1, 2, 1 } })", "is not a part of" },
      { "draw.sprites('quad.png', { 1, 2, 3 })", "3 items, but each sprite takes 2" },
      { "draw.sprites('quad.png', { 1, 0 / 0 })", "list[2] must be a number" },
      { "draw.sprites('quad.png', { 9 }, { fields = { 'frame' } })", "no frame 9" },
      { "draw.sprites('quad.png', { 9 }, { fields = { 'z' } })", "no field 'z'" },
      { "draw.sprites('quad.png', { graze.Circle(0, 0, 1), 1 })", "list[2] must be a shape" },
      { "draw.image_size 'quad.png' draw.text('', 0, 0, nil, { font = 'quad.png' })", "TTF" },
    }, files)
  end)

  it("shows each new version of a file, and keeps none of the old", function()
    local side, saves = 1024, 12
    local folder = host.folder {
      ["main.lua"] = screen.source [[
        local width = draw.image_size "big.png"
        draw.image("big.png", 0, 0)
        if width ~= state.width then print("width", width) end
        state.width = width]],
    }
    local function save(width)
      host.execute(
        { "convert", "-size", width .. "x" .. side, "xc:red", "big.png" },
        { cwd = folder }
      )
    end
    save(side)
    local env = { ASAN_OPTIONS = "quarantine_size_mb=1:exitcode=99" }
    -- History grows with each save and with time, up to its limit.
    local args = { folder, "--headless", "--watch", "--history-limit", 6 }
    local graze <close> = host.start(args, { env = env })
    local function resident_mib()
      return host.read("/proc/" .. graze:pid() .. "/status"):match("VmRSS:%s*(%d+)") / 1024
    end
    local before
    graze:wait_for("width\t" .. side)
    for i = 1, saves do
      save(side + i)
      graze:wait_for("width\t" .. side + i)
      before = i == 2 and resident_mib() or before
    end
    assert.is_true(resident_mib() - before < 16, "ten more copies would take 40 MiB")
  end)
end)
