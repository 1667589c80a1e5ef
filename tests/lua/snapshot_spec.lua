local graze = require "graze"
local host = require "tests.support.host"
local shapes = require "tests.support.shapes"

local raises = shapes.assert_raises
local FIXTURE = "tests/fixtures/snapshots/version-1.bin"

local function copied(value, names)
  return graze.restore(graze.snapshot(value, names), names)
end

-- In arithmetic that LuaJIT has too.
local function xor(a, b)
  local result, bit = 0, 1
  while a > 0 or b > 0 do
    result, a, b, bit = result + (a + b) % 2 * bit, math.floor(a / 2), math.floor(b / 2), bit * 2
  end
  return result
end

-- Puts the header and a right checksum round a payload.
local function sealed(payload, version)
  local bytes, sum = "GRZS" .. string.char(version or 2) .. payload, 0xffffffff
  for i = 1, #bytes do
    sum = xor(sum, bytes:byte(i))
    for _ = 1, 8 do
      sum = xor(math.floor(sum / 2), sum % 2 * 0xedb88320)
    end
  end
  return bytes .. string.pack("<I4", 0xffffffff - sum)
end

local function events_of(world)
  local list = {}
  for kind, a, b in world:events() do
    table.insert(list, ("%s %d %d"):format(kind, a.id, b.id))
  end
  return list
end

describe("a snapshot", function()
  it("keeps every plain value, and whether a number is an integer #lua54", function()
    local values =
      { true, false, 0, -1, 1.0, 0.1, math.maxinteger, math.mininteger, math.huge, "", "a\0\255" }
    for _, value in ipairs(values) do
      assert.equal(value, copied(value))
      assert.equal(tostring(value), tostring(copied(value)))
    end
    assert.is_nil(copied(nil))
    assert.equal(-math.huge, 1 / copied(-0.0))
    assert.equal(graze.snapshot(0 / 0), graze.snapshot(-(0 / 0)))
    local mixed = { 1, 2, nil, 4, [0] = "zero", [-1.5] = {}, [true] = false, name = { "x" } }
    assert.same(mixed, copied(mixed))
  end)

  it("keeps shared references, cycles and objects as keys", function()
    local shared, circle = {}, graze.Circle(1, 2, 3)
    local value = { a = shared, b = shared, circle = circle, set = { [shared] = 1, [circle] = 2 } }
    value.self, circle.data = value, value
    local copy = copied(value)
    assert.is_true(copy ~= value and copy.a ~= shared)
    assert.is_true(copy.a == copy.b and copy.self == copy and copy.circle.data == copy)
    assert.same({ 1, 2 }, { copy.set[copy.a], copy.set[copy.circle] })
  end)

  it("takes any depth", function()
    local list
    for i = 1, 200000 do
      list = { i, list }
    end
    local count, link = 0, copied(list)
    while link do
      count, link = count + 1, link[2]
    end
    assert.equal(200000, count)
  end)

  it("keeps shapes bit for bit, through later turns too", function()
    local all = shapes.one_of_each()
    table.insert(all, graze.Rect(0, 0, 5, 0):to_polygon())
    table.insert(all, graze.Polygon { 0.3, 0.1, 0.1, 0.7, 0.9, 0.4 })
    all[3].angle = 0.4
    all[3].x2 = 0.3
    for i, shape in ipairs(all) do
      shape:translate(0.1, 1e6 / 3)
      local copy = copied(shape)
      assert.equal(tostring(shape), tostring(copy))
      if i > 2 then
        assert.equal(shape.angle, copy.angle)
        shape.angle, copy.angle = 2.2, 2.2
        assert.same(shape:points(), copied(shape):points())
        assert.same(shape:points(), copy:points())
      end
    end
  end)

  it("keeps body fields, and leaves a shape's world behind", function()
    local fields = {
      vx = 1.5,
      vy = -2,
      layer = "coin",
      mask = { "wall", "hero" },
      sensor = true,
      one_way = true,
      response = "bounce",
      data = { worth = 5 },
    }
    local copy = copied(graze.World():add(graze.Circle(0, 0, 1), fields))
    for name, value in pairs(fields) do
      assert.same(value, copy[name])
    end
    assert.is_nil(copy.id)
    assert.equal(1, graze.World():add(copy).id)
  end)

  it("gives a world that goes on as the first does", function()
    local world = graze.World()
    for i = 1, 60 do
      local fields = { vx = i * 37 % 200 - 100, vy = i * 53 % 200 - 100, sensor = i % 5 == 0 }
      fields.response = ({ "cross", "bounce", "slide" })[i % 3 + 1]
      world:add(
        shapes.one_of_each()[i % 5 + 1]:translate(i % 8 * 12, math.floor(i / 8) * 12),
        fields
      )
    end
    local function play(one, frames)
      local log = {}
      for frame = 1, frames do
        table.insert(log, events_of(one))
        one:step(1 / 60)
        if frame % 5 == 0 then
          one:remove(one:shapes()[frame])
          table.insert(log, one:add(graze.Circle(frame * 3, 40, 9)).id)
        end
      end
      return log
    end
    play(world, 10)
    local copy = copied(world)
    local log = play(world, 20)
    assert.is_true(#log[1] > 0)
    assert.same(log, play(copy, 20))
    assert.equal(graze.snapshot(world), graze.snapshot(copy))
  end)

  it("has the same bytes however its tables were filled", function()
    local function build(first, last, step)
      local value = { words = {}, set = {}, marked = {}, holes = {} }
      for i = first, last, step do
        local twin = {}
        value.words["word" .. i], value.holes[i * i] = i, i
        value.set[{ { i } }], value.set[graze.Circle(i, 0, 1)], value.set[twin] = true, true, true
        value.marked[twin] = i % 3 == 0 or nil
      end
      return graze.snapshot(value)
    end
    assert.equal(build(1, 200, 1), build(200, 1, -1))
  end)

  it("has the same bytes in every process", function()
    local script = host.file(
      "write.lua",
      [[
      local graze, value = require "graze", {}
      for i = 1, 50 do
        value["key" .. i], value[{ i }], value[graze.Circle(i, 0, 1)] = i, i, { name = i .. "" }
      end
      io.write(graze.snapshot(value))
    ]]
    )
    local first = host.execute({ host.lua, script }, { cwd = host.root })
    assert.equal(0, first.status)
    assert.is_true(#first.stdout > 2000)
    assert.equal(first.stdout, host.execute({ host.lua, script }, { cwd = host.root }).stdout)
  end)

  it("stores functions and metatables by name", function()
    local Enemy = {}
    local names = { Enemy = Enemy, think = print }
    local bytes = graze.snapshot({ setmetatable({ act = print }, Enemy) }, names)
    local NewEnemy = {}
    local enemy = graze.restore(bytes, { Enemy = NewEnemy, think = type })[1]
    assert.is_true(getmetatable(enemy) == NewEnemy and enemy.act == type)
    raises("needs a value named 'Enemy'", graze.restore, bytes)
    raises("must stand for a table", graze.restore, bytes, { Enemy = 5 })
    raises(
      "neither __gc nor __mode",
      graze.restore,
      bytes,
      { Enemy = { __gc = print }, think = type }
    )
    raises("names must be strings", graze.snapshot, 1, { Enemy })
    raises("a shape cannot be named", graze.snapshot, 1, { hero = graze.Circle(0, 0, 1) })
  end)

  it("says where a value is that it cannot store", function()
    raises(
      "value.enemies[2].think: a function is not plain data",
      graze.snapshot,
      { enemies = { {}, { think = print } } }
    )
    raises("value.player: it has a metatable", graze.snapshot, { player = setmetatable({}, {}) })
    raises("value: a thread is not", graze.snapshot, coroutine.create(print))
    raises("value.(a key): a userdata is not", graze.snapshot, { [io.stdout] = 1 })
    local world = graze.World()
    world:add(graze.Circle(1, 2, 3), { data = { hit = print } })
    raises("Circle(1, 2, 3).data.hit: a function", graze.snapshot, { world })
  end)
end)

describe("the format", function()
  it("is as the manual gives it", function()
    local payload = "\6" .. "\0\2" .. "\3\1" .. "\5\2hi" .. "\1\8\2\2" .. "\0"
    assert.equal(sealed(payload), graze.snapshot { -1, "hi", hi = true })
  end)

  it("still opens a snapshot of version 1", function()
    local Hero = {}
    local game = graze.restore(host.read(FIXTURE), { Hero = Hero })
    assert.same({ 1, 2.5, "three", false }, game.list)
    assert.is_true(game.self == game and getmetatable(game.hero) == Hero)
    local texts = {}
    for _, shape in ipairs(game.world:shapes()) do
      table.insert(texts, shape.id .. " " .. tostring(shape))
    end
    assert.same({
      "1 Circle(5, 5, 3)",
      "3 Segment(101, 1, 109, 9)",
      "4 Capsule(205, 3, 205, 7, 2)",
      "5 Polygon{300, 0, 310, 0, 310, 10, 305, 6, 300, 10}",
      "6 Rect(400, 0, 1, 2)",
    }, texts)
    local ball = game.hero.shape
    assert.same(
      { "hero", { "default" }, 60, "cross" },
      { ball.layer, ball.mask, ball.vx, ball.response }
    )
    assert.is_true(ball.data == game.hero and game.seen[ball])
    assert.same({ "exit 1 2" }, events_of(game.world))
    assert.equal(7, game.world:add(graze.Circle(0, 0, 1)).id)
  end)

  it("opens version 2, with types, materials, attachments and unread hits", function()
    local bytes = host.read((FIXTURE:gsub("1.bin$", "2.bin")))
    for _, game in ipairs {
      graze.restore(bytes),
      graze.restore(graze.snapshot(graze.restore(bytes))),
    } do
      local world, wheel, spoke = game.world, game.wheel, game.spoke
      assert.same({ 0, 900, false }, { world.gravity_x, world.gravity_y, world.sleep })
      assert.same({ "kinematic", 2, 0.5, 7 + 8, 0.1, 0.2, 0.3, 0.4, true, false }, {
        wheel.type,
        wheel.spin,
        wheel.angle,
        wheel.mass,
        wheel.friction,
        wheel.restitution,
        wheel.damping,
        wheel.gravity_scale,
        wheel.upright,
        wheel.events,
      })
      wheel.angle, wheel.x = 0, 50
      assert.is_true(spoke.body == wheel and spoke.x == 60 and spoke.y == -1)
      local kind, _, wall, nx, ny, px, py, speed = world:events("ball", "wall")()
      assert.same(
        { "hit", "wall", -1, 0, 100, 300, 40 },
        { kind, wall.layer, nx, ny, px, py, speed }
      )
    end
  end)

  it("refuses other bytes, and a later version", function()
    raises("not a snapshot", graze.restore, "return 1")
    raises("string expected, got table", graze.restore, {})
    raises("format version 3", graze.restore, sealed("\0\0", 3))
  end)

  it("notices every changed byte and every cut", function()
    local bytes = host.read(FIXTURE)
    for at = 1, #bytes do
      raises("damaged", graze.restore, bytes:sub(1, at - 1))
      raises(
        "damaged",
        graze.restore,
        bytes:sub(1, at - 1) .. string.char(xor(bytes:byte(at), 4)) .. bytes:sub(at + 1)
      )
    end
  end)

  it("refuses nonsense under a fixed checksum", function()
    local huge = ("\255"):rep(8) .. "\127"
    raises("ends too soon", graze.restore, sealed("\5" .. huge))
    raises("ends too soon", graze.restore, sealed("\6\0" .. huge))
    raises("refers to nothing", graze.restore, sealed("\8\1\0"))
    raises("no known type", graze.restore, sealed("\15\0"))
    raises("a key is nil", graze.restore, sealed("\6\0\0\1\0\2\0"))
    raises("out of range", graze.restore, sealed("\16" .. string.pack("<ddd", 0, 0, -1) .. "\0\0"))
    raises(
      "crosses itself",
      graze.restore,
      sealed("\20\4" .. string.pack("<dddddddd", 0, 0, 1, 1, 1, 0, 0, 1))
    )
    raises("makes no sense", graze.restore, sealed("\7\8\1\0"))
    raises("goes on after its end", graze.restore, sealed("\0\0\0"))
  end)
end)
