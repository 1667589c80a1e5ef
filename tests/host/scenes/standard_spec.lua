-- The host replaces pairs, next, table.sort, the coroutine functions and io's.
local host = require "tests.support.host"

local function output(source)
  local result = host.run_scene(source)
  assert.equal("", result.stderr)
  return result.stdout
end

describe("in the host", function()
  it("pairs and next give numbers, strings, booleans, then objects by age", function()
    local source = [[
      local graze = require "graze"
      local first, second, third = {}, graze.Circle(0, 0, 1), function() end
      local t = { [third] = "j", [second] = "i", [first] = "h", [true] = "g", b = "f", ab = "e", a = "d",
        [10] = "c", [2.5] = "b", [-1] = "a" }
      for _, v in pairs(t) do io.write(v) end
      for _, v in next, t do io.write(v) end]]
    assert.equal("abcdefghijabcdefghij", output(source))
  end)

  it("a walk may clear keys, and may hold another walk of the same table", function()
    local source = [[
      for _, walk in ipairs { pairs, function(t) return next, t end } do
        local t = { a = 1, b = 2, c = 3, d = 4 }
        for k in walk(t) do
          t[k], t.c = nil, nil
          io.write(k, ":")
          for inner in walk(t) do io.write(inner) end
          io.write(" ")
        end
      end]]
    assert.equal(("a:bd b:d d: "):rep(2), output(source))
  end)

  it("next sees keys that were added since a walk was left", function()
    assert.equal(
      "b\t2\n",
      output "local t = { a = 1, c = 3, d = 4 }; next(t, 'a'); t.b = 2; print(next(t, (next(t))))"
    )
  end)

  it("walks that keep Lua's rules agree with stock Lua, whatever walks were left before", function()
    local source = [[
      local function is_last(t, k) return next(t, k) == nil end
      local WALKS = {
        pairs,
        function(t) return next, t end,
        function(t) return pairs { other = 1 }, t end,
        function(t) -- begun by one, and carried on by the other
          return function(_, k) return (k == nil and pairs(t) or next)(t, k) end
        end,
        function(t) -- looks ahead
          local step = pairs(t)
          return function(_, k) step(t, k); return step(t, k) end
        end,
      }
      math.randomseed(1)
      for round = 1, 600 do
        local t, prefix = {}, round % 3 > 0 and "k"
        local function key() return prefix and prefix .. math.random(30) or math.random(30) end
        for _ = 1, 6 do
          for _ = 1, math.random(0, 8) do t[key()] = 0 end
          local lasts, seen, clears = 0, {}, math.random(4) == 1
          for k in pairs(t) do lasts = lasts + (is_last(t, k) and 1 or 0) end
          local step, subject = WALKS[math.random(3)](t)
          for k in step, subject do if k == next(t, (next(t))) then break end end
          next(t, (next(t)))
          for _ = 1, 3 do t[key()] = 0 end
          for k, v in WALKS[math.random(#WALKS)](t) do
            seen[#seen + 1], t[k] = k .. "=" .. v, not clears and v + 1 or nil
          end
          table.sort(seen)
          print(lasts, table.concat(seen, " "))
        end
      end
      local t = { a = 1 }
      local step = pairs(t)
      t.b = 2
      print(step(t, (step(t))) ~= nil)]]
    assert.equal(host.execute({ "lua5.4", host.file("stock.lua", source) }).stdout, output(source))
  end)

  it("next goes on from a key that was added since a walk was left", function()
    local source =
      "local t = { a = 1, e = 5, f = 6 }; next(t, 'a'); t.b, t.c = 2, 3; print(next(t, 'b'))"
    assert.equal("c\t3\n", output(source))
  end)

  it("table.sort keeps ties in their order", function()
    local source = [[
      local list = {}
      for i = 1, 5000 do list[i] = { key = i * 7919 % 10, place = i } end
      table.sort(list, function(a, b) return a.key < b.key end)
      local wrong = 0
      for i = 2, #list do
        local a, b = list[i - 1], list[i]
        wrong = wrong + ((a.key < b.key or a.key == b.key and a.place < b.place) and 0 or 1)
      end
      print(#list, wrong)]]
    assert.equal("5000\t0\n", output(source))
  end)

  it("dofile and loadfile behave as in stock Lua", function()
    local folder = host.folder {
      ["values.lua"] = "\xEF\xBB\xBF#!/bin/lua\nreturn x, debug and debug.getinfo(1, 'l').currentline, ...",
      ["yields.lua"] = "return coroutine.yield(1)",
      ["broken.lua"] = "\nreturn return",
      ["main.lua"] = [[
        x = "global"
        print(dofile "values.lua")
        print(loadfile("values.lua", "t", { x = "own" })(1, 2))
        print(pcall(loadfile("values.lua", nil, nil)))
        print(loadfile("values.lua", "b"))
        print(loadfile "broken.lua")
        print(pcall(dofile, "broken.lua"))
        print(loadfile "none.lua")
        print(pcall(dofile, "none.lua"))
        local resume = coroutine.wrap(function() return dofile "yields.lua" end)
        print(resume(), resume(2))
        io.open("compiled", "wb"):write(string.dump(function() return 7 end)):close()
        print(dofile "compiled")]],
    }
    local stock = host.execute({ "lua5.4", "main.lua" }, { cwd = folder })
    assert.equal("", stock.stderr)
    assert.equal(stock.stdout, host.run({ "main.lua", "--headless" }, { cwd = folder }).stdout)
  end)

  it("the functions that reach files fail in stock Lua's words", function()
    local folder = host.folder {
      ["main.lua"] = [[
        print(pcall(function() io.lines "none" end))
        print(pcall(function() io.input "none" end))
        print(pcall(function() io.open("none", "?") end))
        print(pcall(function() os.rename "none" end))
        print(pcall(io.lines, {}))]],
    }
    local stock = host.execute({ "lua5.4", "main.lua" }, { cwd = folder })
    assert.equal(stock.stdout, host.run({ "main.lua", "--headless" }, { cwd = folder }).stdout)
  end)

  it("every function of Lua's library refuses bad arguments in stock Lua's words", function()
    local source = [[
      -- These would reach outside. pairs refuses sooner, and next takes any key.
      local SKIPPED = "os.execute io.popen io.close io.stdout:close os.exit collectgarbage pairs next"
      local names = {}
      for _, library in ipairs { "_G", "coroutine", "io", "math", "os", "package", "string", "table" } do
        for key, value in pairs(_G[library]) do
          names[#names + 1] = type(value) == "function" and library .. "." .. key or nil
        end
      end
      for key in pairs(getmetatable(io.stdout).__index) do names[#names + 1] = "io.stdout:" .. key end
      table.sort(names)
      local function try(call)
        local ok, message = pcall(load("local _ = " .. call, "=case"))
        if not ok and type(message) == "string" then print("\n@", call, message:match "[^\n]*") end
      end
      for _, name in ipairs(names) do
        name = name:gsub("^_G%.", "")
        if not (" " .. SKIPPED .. " "):find(" " .. name .. " ", 1, true) then
          for _, arguments in ipairs { "", "nil", "{}", "{}, {}", "'', {}", "nil, {}", "1, 1, {}" } do
            try(name .. "(" .. arguments .. ")")
          end
        end
      end
      for _, status in ipairs { "{}", "1.5", "'no'", "print" } do try("os.exit(" .. status .. ")") end]]
    local function refusals(result)
      local lines = {}
      for line in result.stdout:gmatch "@[^\n]*" do
        lines[#lines + 1] = line
      end
      return table.concat(lines, "\n")
    end
    local stock = refusals(host.execute { "lua5.4", host.file("stock.lua", source) })
    assert.matches("io.write%(nil%)\tcase:1: bad argument #1 to 'write'", stock)
    assert.equal(stock, refusals(host.run_scene(source)))
    -- Where it can reload, graze gives a missing module its line only when it reports the error.
    local watched = refusals(host.run_scene(source .. " os.exit()", { "--watch" }))
    assert.equal(stock:gsub("case:1: module", "module"), watched)
  end)

  it("an error that blames its caller names no line of graze's own", function()
    local folder = host.folder {
      ["blames.lua"] = "error('no', 2)",
      ["main.lua"] = [[
        print(pcall(require, "blames"))
        print(pcall(dofile, "blames.lua"))
        print(select(2, pcall(require, "absent")):match "[^\n]*")
        print(pcall(print, setmetatable({}, { __tostring = function() return {} end })))
        for _, search in ipairs(package.searchers) do
          assert(select(2, pcall(search)):find "^bad argument #1 to '%?' %(string expected")
        end
        os.exit()]],
    }
    local stock = host.execute({ "lua5.4", "main.lua" }, { cwd = folder })
    for _, flag in ipairs { "--headless", "--watch" } do
      local result = host.run({ "main.lua", "--headless", flag }, { cwd = folder })
      assert.same({ stock.stdout, "" }, { result.stdout, result.stderr })
    end
  end)

  it("os.exit takes the statuses that stock Lua takes", function()
    for argument, status in pairs { [""] = 0, ["true"] = 0, ["false"] = 1, ["7.0"] = 7, ["'3'"] = 3 } do
      assert.equal(status, host.run_scene(("os.exit(%s) error 'went on'"):format(argument)).status)
    end
  end)

  it("a script finds its name, and the words after --, in arg and ...", function()
    local result =
      host.run_scene("print(#arg, arg[0]) print(table.unpack(arg))", { "--", "a b", "--seed" })
    assert.equal("2\tmain.lua\na b\t--seed\n", result.stdout)
    assert.equal("0\t0\n", output "print(#arg, select('#', ...))")
    assert.equal("a b\tc\n", host.run_scene("print(...)", { "--", "a b", "c" }).stdout)
  end)

  it("graze.bump is there to be required", function()
    local source = [[local world = require("graze.bump").newWorld()
      world:add("box", 0, 0, 10, 10) world:add("floor", 0, 30, 10, 10)
      print((select(2, world:move("box", 0, 99))))]]
    assert.equal(20, tonumber(output(source)))
  end)

  it("dofile also finds a file beside the scene", function()
    local folder =
      host.folder { ["game/main.lua"] = "print(dofile 'a.lua')", ["game/a.lua"] = "return 1" }
    assert.equal("1\n", host.run({ "game", "--headless" }, { cwd = folder }).stdout)
  end)

  it("all else behaves as in stock Lua", function()
    local source = [[
      local co = coroutine.create(function(a, b) print(coroutine.yield(a + b, nil)); error({}) end)
      print(coroutine.resume(co, 1, 2))
      print((coroutine.resume(co, "x", nil)), coroutine.status(co), (coroutine.close(co)))
      print(coroutine.resume(co))
      print(coroutine.resume(coroutine.running()))
      print(coroutine.close(coroutine.create(print)))
      print(pcall(coroutine.close, coroutine.running()))
      local wrapped = coroutine.wrap(function(...)
        local _ <close> = setmetatable({}, { __close = function() print("closed") end })
        error(coroutine.yield(select("#", ...)), 0)
      end)
      print(wrapped(nil, nil), pcall(wrapped, "why"))
      for k, v in pairs(setmetatable({}, { __pairs = function() return ipairs { "own" } end })) do print(k, v) end
      print(pcall(table.sort, { 1, "a" }) == false, next({}), pcall(pairs) == false)
      local words = { "b", "c", "a" }; table.sort(words); print(table.concat(words))
      local file = io.tmpfile()
      print(file:write(1.5, " two\nthree") == file, file:seek("set"), file:read("n", "l"))
      for line in file:lines() do print(line) end
      print(file:close(), io.type(file), (pcall(file.read, file)))
      print(io.write(1, 2.0, "\n") == io.stdout, io.popen("exit 3"):close())]]
    assert.equal(host.execute({ "lua5.4", host.file("stock.lua", source) }).stdout, output(source))
  end)
end)
