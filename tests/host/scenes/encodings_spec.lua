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
    return host.run({ host.folder { ["main.lua"] = source }, "--headless" })
  end

  it("reads the same in either byte order", function()
    for order, mark in pairs { ["<"] = "\xff\xfe", [">"] = "\xfe\xff" } do
      assert.equal("é€😀\n", printed(order, mark, { 0xe9, 0x20ac, 0xd83d, 0xde00 }).stdout)
    end
  end)

  it("is refused if it has no byte order mark, or half a character #linux", function()
    for _, form in ipairs { { "<", "", 97 }, { ">", "", 97 }, { "<", "\xff\xfe", 0xd83d } } do
      local result = printed(form[1], form[2], { form[3], 98 })
      assert.same({ 1, "" }, { result.status, result.stdout })
      assert.matches("main.lua: .*save the file as UTF%-8", result.stderr)
    end
  end)
end)

describe("a file in an encoding that it does not name", function()
  it("keeps its bytes if it is a script, as it does in Lua", function()
    assert.equal("4\n", host.run_scene("print(#'caf\xe9') -- \xe9").stdout)
  end)

  it("is refused if it is a map", function()
    local files = { ["a.tmx"] = '<map name="caf\xe9"/>' }
    local result = host.run_scene("require('graze').map.load 'a.tmx'", {}, { files = files })
    assert.matches("a.tmx: .*save the file as UTF%-8", result.stderr)
  end)
end)
