-- Case files with exact answers, where they are at hand. Each line is
-- "shape | shape | overlaps touches gap".
local graze = require "graze"

local function parse_shape(text)
  local kind, rest = text:match("^%s*(%a+)(.*)")
  local numbers, size = {}, 1
  for word in rest:gmatch("%S+") do
    table.insert(numbers, tonumber(word))
    size = math.max(size, math.abs(numbers[#numbers]))
  end
  local make = graze[kind:gsub("^%l", string.upper)]
  return kind == "polygon" and make(numbers) or make(table.unpack(numbers)), size
end

local function check(a, b, expected, line)
  local depth, nx, ny = a:contact(b)
  assert.equal(expected.overlaps, a:overlaps(b), line)
  assert.equal(expected.touches, a:touches(b), line)
  assert.equal(expected.touches, depth ~= nil, line)
  assert.equal(expected.overlaps, depth ~= nil and depth > 0, line)
  assert.near(expected.gap, a:distance(b) - (depth or 0), expected.tolerance, line)
  if depth then
    assert.is_false(a:copy():translate(depth * nx, depth * ny):overlaps(b), line)
  end
end

for name, count in pairs { ["circle-rect.txt"] = 1500, ["all-shapes.txt"] = 2000 } do
  local file = io.open("../shared/cases/" .. name)
  if file then
    it("gets every case of " .. name .. " right, in both orders", function()
      local checked = 0
      for line in file:lines() do
        local first, second, overlaps, touches, gap =
          line:match("^([^#|]+)|([^|]+)| (%d) (%d) (%S+)")
        if first then
          local a, a_size = parse_shape(first)
          local b, b_size = parse_shape(second)
          local expected = {
            overlaps = overlaps == "1",
            touches = touches == "1",
            gap = tonumber(gap),
            tolerance = 1e-9 * math.max(a_size, b_size),
          }
          check(a, b, expected, line)
          check(b, a, expected, line)
          checked = checked + 1
        end
      end
      file:close()
      assert.is_true(checked >= count)
    end)
  end
end

it("gets circles in decimals right, where the plain formula does not", function()
  -- In doubles 0.3^2 + 0.4^2 is 0.25 + 1.1e-17, and it rounds to 0.25.
  local a, b = graze.Circle(0, 0, 0.25), graze.Circle(0.3, 0.4, 0.25)
  assert.equal(0.25, 0.3 * 0.3 + 0.4 * 0.4)
  assert.is_false(a:touches(b))
end)
