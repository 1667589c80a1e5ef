-- pairs and next keep sorted lists of keys between calls. No change to a table may get past them.
local host = require "tests.support.host"

local CHURN = [[
local KINDS = { number = 1, string = 2, boolean = 3, table = 4 }
local function precedes(a, b)
  if type(a) ~= type(b) then return KINDS[type(a)] < KINDS[type(b)] end
  if type(a) == "table" then return a.made < b.made end
  if type(a) == "boolean" then return b and not a end
  return a < b
end
local checks = 0
for trial = 1, TRIALS do
  math.randomseed(trial)
  local size, pool = SIZE, { true, false }
  for i = 1, size do
    local choices = { i, i, i - size // 3 + 0.5, -i, "k" .. i, ("long"):rep(12) .. i, { made = i } }
    pool[#pool + 1] = choices[trial % 3 == 0 and math.random(2) or math.random(#choices)]
  end
  pool = table.move(pool, trial % 3 == 0 and 3 or 1, #pool, 1, {})
  table.sort(pool, precedes)
  local tables = { {}, {} }
  for _ = 1, 150 do
    local t = tables[math.random(2)]
    for _ = 1, math.random(8) == 1 and size or math.random(0, 2) do
      t[pool[math.random(#pool)] ] = math.random(3) > 1 and math.random(9) or nil
    end
    if math.random(40) == 1 then collectgarbage() end
    local expected = {}
    for _, key in ipairs(pool) do
      if t[key] then expected[#expected + 1] = key end
    end
    assert(next(t) == expected[1], "the first key")
    local way, count = math.random(4), 0
    for key, value in table.unpack(way == 1 and { next, t } or way == 2 and { next, {} } or { pairs(t) }) do
      count = count + 1
      assert(key == expected[count] and value == t[key], "a key of a walk")
      if way == 1 and size > 200 then assert(next(t) == expected[1], "the first key, in a walk") end
      if way == 4 then
        for first in pairs(t) do assert(first == expected[1]) break end
      end
    end
    assert(way == 2 or count == #expected, "the number of keys")
    if way == 2 and expected[1] ~= nil then t[expected[1] ] = nil end
    checks = checks + 1
  end
end
print(checks)]]

local function churn(trials, size)
  local result = host.run_scene((CHURN:gsub("%u+", { TRIALS = trials, SIZE = size })))
  assert.same({ "", trials * 150 .. "\n" }, { result.stderr, result.stdout })
end

describe("the order of keys", function()
  it("is that of a plain sort, however tables change between walks", function()
    local trials = os.getenv "GRAZE_LONG" and 2400 or 48
    churn(trials, "({ 4, 12, 40, 200 })[trial % 4 + 1]")
  end)

  it("is that too in large tables, with a next(t) inside each walk", function()
    churn(os.getenv "GRAZE_LONG" and 60 or 12, "500")
  end)

  it("drains a large table from its least key up", function()
    local result = host.run_scene [[
      local t, last = {}, ""
      for i = 1, 2000 do t[("%04d"):format(i * 7 % 2003)] = true end
      while next(t) do
        assert(next(t) > last)
        last, t[next(t)] = next(t), nil
      end
      print(last)]]
    assert.equal("2002\n", result.stdout)
  end)

  it("sees each way of adding a key to a large table that is being drained", function()
    local result = host.run_scene [[
      local graze = require "graze"
      local world = graze.World()
      world:add(graze.Rect(0, 0, 9, 9))
      local ways = {
        function(t) t.a = 1 end,
        function(t) rawset(t, "a", 1) end,
        function(t) t.k001 = 1 end,
        function(t) table.insert(t, 1) end,
        function(t) world:at(1, 1, nil, t) end,
        function(t) t.a = 1; local user = setmetatable({}, t); user.x = user.y or #user end,
      }
      for _, add in ipairs(ways) do
        local t, count = {}, 0
        for i = 1, 300 do t[("k%03d"):format(i)] = true end
        for _ = 1, 2 do t[next(t)] = nil end
        add(t)
        for _ in next, t do count = count + 1 end
        print(next(t), count)
      end]]
    assert.equal("a 299\na 299\nk001 299\n1 299\n1 299\na 299\n", (result.stdout:gsub("\t", " ")))
  end)

  it("sees a new key in a large metatable, whatever Lua has looked up in it", function()
    local result = host.run_scene [[
      for _, set in ipairs { setmetatable, debug.setmetatable } do
        local t, count = {}, 0
        for i = 1, 300 do t[("k%03d"):format(i)] = true end
        for _ in next, t do next(t) end
        t.a = 1
        local one, other = set({}, t), set({}, t)
        one.x = one.y or one == other or #one
        for _ in next, t do count = count + 1 end
        print(next(t), count)
      end]]
    assert.equal("a\t301\na\t301\n", result.stdout)
  end)

  it("leaves a large table's metamethods working", function()
    local result = host.run_scene [[
      local class = { __index = function() return 7 end, __len = function() return 8 end }
      for i = 1, 300 do class["method" .. i] = print end
      for _ in next, class do next(class) end
      local object = setmetatable({}, class)
      print(object.x, #object)]]
    assert.equal("7\t8\n", result.stdout)
  end)

  it("keeps no key of a weak table alive", function()
    local result = host.run_scene [[
      local weak = setmetatable({}, { __mode = "k" })
      local function fill()
        local held = {}
        for i = 1, 100 do held[i] = {}; weak[held[i] ] = i end
        for _ in pairs(weak) do end
        return next(weak) == held[1]
      end
      print(fill())
      collectgarbage()
      print(next(weak))]]
    assert.equal("true\nnil\n", result.stdout)
  end)
end)
