local host = require "tests.support.host"

local function last_picture(scene, input, frames)
  local shot = host.file("shot.png", "")
  local args = {
    "--headless",
    "--frames",
    frames,
    "--input",
    host.file("in.txt", input),
    "--screenshot",
    shot,
  }
  args[#args + 1] = scene
  local result = host.run(args)
  assert.same({ 0, "" }, { result.status, result.stderr })
  return host.read_png(shot)
end

describe("the gallery", function()
  it("opens when no scene is named, with a card for every other bundled scene", function()
    assert.equal(960, last_picture(nil, "", 1).width)
    local source = host.read("scripts/scenes/gallery/main.lua")
    for name in host.run({ "list" }).stdout:match("(.*)Mods"):gmatch("\n  (%S+)") do
      assert.is_true(name == "gallery" or source:find('{ "' .. name .. '", ', 1, true) ~= nil, name)
    end
  end)

  it("starts the scene that is clicked, or chosen with the keys", function()
    local circles = last_picture("circles", "", 1).bytes
    assert.is_true(circles == last_picture(nil, "2 pointer 600 450\n2 down mouse1", 3).bytes)
    assert.is_true(
      circles
        == last_picture(
          nil,
          "1 down down\n1 up down\n2 down right\n2 up right\n4 down right\n4 up right\n5 down enter",
          6
        ).bytes
    )
  end)

  it("can start each of its cards", function()
    local _, cards = host.read("scripts/scenes/gallery/main.lua"):gsub('\n  { "', "")
    for number = 0, cards - 1 do
      local card = number % 8
      local click = ("%s1 pointer %d %d\n1 down mouse1"):format(
        number >= 8 and "1 down tab\n" or "",
        130 + card % 4 * 230,
        200 + card // 4 * 216
      )
      assert.is_not.equal(640, last_picture(nil, click, 3).height)
    end
  end)
end)
