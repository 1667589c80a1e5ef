local host = require "tests.support.host"
local screen = require "tests.support.screen"

local MONO = host.read(host.root .. "/assets/fonts/Go-Mono.ttf")
local ADVANCE = 1229 / 2048 -- of every Go Mono glyph, in font sizes

local function size(text, options)
  local code = ("print(draw.text_size(%q, { font = 'mono', size = 20, %s }))"):format(
    text,
    options or ""
  )
  local width, height = screen.output({ load = code }):match("(%S+) (%S+)")
  return { math.floor(width / (20 * ADVANCE) + 0.5), height / 25 }
end

local function ink(code)
  return screen.ink(screen.picture(code))
end

describe("text", function()
  it("is measured in characters, not bytes, and in lines", function()
    assert.are.same({ 5, 1 }, size "hello")
    assert.are.same({ 6, 1 }, size "é€→Жλñ")
    assert.are.same({ 4, 2 }, size "\u{feff}ab\r\ncdef")
    assert.are.same({ 0, 1 }, size "")
    assert.are.same({ 5, 1 }, size "\ta")
    assert.are.same({ 1, 4 }, size("a\nb", "line_height = 2.5"))
  end)

  it("shows a mark for each byte that is not UTF-8", function()
    assert.are.same({ 6, 1 }, size "a\xff\xc0\x80b\xe2")
  end)

  it("wraps at spaces, and inside a word that is too long", function()
    local wrap = "wrap = " .. 7 * 20 * ADVANCE
    assert.are.same({ 7, 2 }, size("one two three", wrap))
    assert.are.same({ 5, 2 }, size("three    four", wrap))
    assert.are.same({ 7, 3 }, size("abcdefghijklmnop", wrap))
    assert.are.same({ 1, 3 }, size("abc", "wrap = 0"))
  end)

  it("lies inside the box that was measured, in its colour", function()
    local picture = screen.picture "draw.text('Hg█', 10, 20, 'red', { font = 'mono', size = 40 })"
    local left, top, right, bottom = screen.ink(picture)
    assert.is_true(left >= 10 and left < 14 and top >= 20 and right <= 83 and bottom <= 70)
    assert.are.equal("#ff0000", picture:color(70, 45))
  end)

  it("aligns on x and y", function()
    local left, top, right, bottom =
      ink "draw.text('HOH', 50, 50, nil, { align = 'center', valign = 'middle', size = 30 })"
    assert.near(50, (left + right + 1) / 2, 1)
    assert.near(50, (top + bottom + 1) / 2, 1)
    right, bottom =
      select(3, ink "draw.text(88, 60, 70, nil, { align = 'right', valign = 'bottom' })")
    assert.near(59, right, 1)
    assert.near(65, bottom, 1)
  end)

  it("turns about x and y", function()
    local left, top, right, bottom = ink "draw.text('HHHHH', 50, 10, nil, { angle = math.pi / 2 })"
    assert.is_true(left >= 30 and right < 50 and top >= 10 and bottom > 60)
  end)

  it("is rendered afresh, not enlarged, under a zoom", function()
    local zoomed =
      screen.picture "draw.camera(12.5, 12.5, 4) draw.text('a', 0, 0, nil, { size = 20 })"
    assert.is_true(zoomed.bytes == screen.picture("draw.text('a', 0, 0, nil, { size = 80 })").bytes)
  end)

  it("looks the same after more glyphs than its sheet holds", function()
    local last = "draw.clear() draw.text('Score', 5, 5)"
    local crowd = "for size = 100, 300, 4 do draw.text('SW@', 0, 0, nil, { size = size }) end "
    local after = screen.picture("draw.text('Score', 5, 5) " .. crowd .. last)
    assert.is_true(after.bytes == screen.picture(last).bytes)
  end)

  it("takes a font from a file", function()
    local code = "draw.text('Wil', 5, 5, nil, { font = '%s' })"
    local own =
      screen.picture { draw = code:format "my font.ttf", files = { ["my font.ttf"] = MONO } }
    assert.is_true(own.bytes == screen.picture(code:format "mono").bytes)
    assert.is_false(own.bytes == screen.picture(code:format "sans").bytes)
  end)

  it("names what is wrong with a font or an option", function()
    screen.assert_refused({
      { "draw.text('a', 0, 0, nil, { font = 'none.ttf' })", "none.ttf" },
      { "draw.text('a', 0, 0, nil, { font = 'cut.ttf' })", "cannot load font 'cut.ttf'" },
      { "draw.text('a', 0, 0, nil, { align = 'centre' })", "left, center, right, got 'centre'" },
      { "draw.text('a', 0, 0, nil, { size = -1 })", "'size' must be 0 or more" },
      { "draw.text('a', 0, 0, nil, { scale = 2 })", "no option 'scale'" },
      { "draw.text(nil, 0, 0)", "#1 to 'text'" },
      { "draw.text(('x'):rep(2e6), 0, 0)", "limit of 1 MiB" },
    }, { ["cut.ttf"] = MONO:sub(1, 3000) })
  end)
end)
