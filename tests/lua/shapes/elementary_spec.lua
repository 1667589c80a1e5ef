local graze = require "graze"

describe("graze's own elementary functions", function()
  it("give the constants, correctly rounded", function()
    assert.equal(math.pi / 4, graze.atan(1))
    assert.equal(-math.pi / 2, graze.atan(-3, 0))
    assert.equal(math.pi, graze.atan(0, -1))
    assert.equal(2.718281828459045235, graze.exp(1))
    assert.equal(0.693147180559945309, graze.log(2))
    assert.equal(math.sqrt(2), graze.pow(2, 0.5))
  end)

  it("are exact where a double can hold the answer", function()
    for _, base in ipairs { 2, 3, 7, 10 } do
      local power = 1
      for exponent = 0, 15 do
        assert.equal(power, graze.pow(base, exponent))
        assert.equal(exponent, graze.log(power, base))
        power = power * base
      end
    end
    assert.equal(-8, graze.pow(-2, 3))
  end)

  it("name an argument that is no number", function()
    for _, name in ipairs { "atan", "log", "pow" } do
      assert.error_matches(function()
        graze[name](1, {})
      end, "#2 .*number expected, got table")
    end
    assert.error_matches(graze.exp, "#1 .*number expected")
  end)

  it("are the only ones that bundled scenes, mods and templates use", function()
    local list = io.popen "find scripts/scenes scripts/mods scripts/templates -name '*.lua'"
    local files = 0
    for path in list:lines() do
      files = files + 1
      for line in io.lines(path) do
        local code = line:gsub('%b""', ""):gsub("%-%-.*", "")
        for _, pattern in ipairs { "%^", "a?sin", "a?cos", "a?tan", "exp", "log" } do
          assert.is_nil(code:find(pattern == "%^" and pattern or "math%." .. pattern), path)
        end
      end
    end
    list:close()
    assert.is_true(files > 20)
  end)
end)
