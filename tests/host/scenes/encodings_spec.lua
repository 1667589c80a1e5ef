local host = require "tests.support.host"

describe("a script saved as UTF-16", function()
  -- What a script prints whose one string holds these units.
  local function printed(order, mark, units)
    local function encode(text)
      return (
        text:gsub(".", function(letter)
          return (order .. "I2"):pack(letter:byte())
        end)
      )
    end
    local inside = (order .. ("I2"):rep(#units)):pack(table.unpack(units))
    local source = mark .. encode "\r\nprint '" .. inside .. encode "'\r\n"
    return host.run({ host.folder { ["main.lua"] = source }, "--headless" }).stdout
  end

  it("reads the same in either byte order, with or without a mark", function()
    for _, form in ipairs { { "<", "\xff\xfe" }, { ">", "\xfe\xff" }, { "<", "" }, { ">", "" } } do
      assert.equal("é€😀\n", printed(form[1], form[2], { 0xe9, 0x20ac, 0xd83d, 0xde00 }))
    end
  end)

  it("has a replacement for half a character, and loses nothing beside it", function()
    assert.equal("\u{fffd}a\u{fffd}b\n", printed("<", "\xff\xfe", { 0xd83d, 97, 0xde00, 98 }))
  end)
end)
