-- Ways for a script never to return, each on one line. `scene_only` ones use what mods do not have.
return {
  { "a plain loop", "while true do end" },
  { "retrying in pcall", "while true do pcall(function() while true do end end) end" },
  { "an xpcall handler", "xpcall(error, function() while true do end end)" },
  {
    "__close",
    "local _ <close> = setmetatable({}, { __close = function() while true do end end })",
  },
  {
    "__gc",
    "setmetatable({}, { __gc = function() while true do end end }); collectgarbage()",
    scene_only = true,
  },
  {
    "__gc during output #long",
    "setmetatable({}, { __gc = function() while true do end end }); for _ = 1, 1e9 do io.write(''); local _ = {} end",
    scene_only = true,
  },
  {
    "an error's __tostring",
    "error(setmetatable({}, { __tostring = function() while true do end end }))",
  },
  {
    "a tree of coroutines",
    "local function f() for _ = 1, 9 do coroutine.resume(coroutine.create(f)) end end f()",
  },
  { "pattern backtracking", '("a"):rep(60):find(("a*"):rep(30) .. "b")' },
  { "a long plain find #long", '("a"):rep(2e7):find(("a"):rep(1e7) .. "b", 1, true)' },
  { "repeating nothing", 'local _ = (""):rep(1 << 60)' },
  { "table.move #long", "table.move({}, 1, 1 << 60, 2)" },
  {
    "table.insert #long",
    "table.insert(setmetatable({}, { __len = function() return 1 << 60 end }), 1, 0)",
  },
  {
    "source that is slow to compile #long",
    'load("local a; x = " .. ("a or "):rep(3e6) .. "a")',
    scene_only = true,
  },
  {
    "a failed file call before a long match",
    'pcall(io.open); ("a"):rep(60):find(("a*"):rep(30) .. "b")',
    scene_only = true,
  },
}
