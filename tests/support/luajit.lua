-- What the module's specs use of Lua 5.4's library, for their run under LuaJIT.
rawset(table, "unpack", rawget(_G, "unpack"))
rawset(table, "pack", function(...)
  return { n = select("#", ...), ... }
end)

local ffi = require "ffi"

-- Only "<I4", and "<" with a "d" for each value.
rawset(string, "pack", function(format, ...)
  local count = select("#", ...)
  local array = ffi.new(format == "<I4" and "uint32_t[?]" or "double[?]", count, { ... })
  return ffi.string(array, ffi.sizeof(array))
end)

-- Only a userdata has a finalizer here, so a table that wants one carries a userdata.
local stock_setmetatable, PROXY = setmetatable, {}
rawset(_G, "setmetatable", function(object, meta)
  if meta and rawget(meta, "__gc") then
    local proxy = rawget(_G, "newproxy")(true)
    getmetatable(proxy).__gc = function()
      meta.__gc(object)
    end
    rawset(object, PROXY, proxy)
  end
  return stock_setmetatable(object, meta)
end)

-- A test that stops the collector is weighing garbage, and the compiler makes some of its own.
local jit, stock_collectgarbage = require "jit", collectgarbage
rawset(_G, "collectgarbage", function(option, ...)
  if option == "stop" or option == "restart" then
    jit[option == "stop" and "off" or "on"]()
    jit.flush()
  end
  return option == "incremental" and option or stock_collectgarbage(option or "collect", ...)
end)
