-- Runs a test file in the game's state. Each test gets a new state, and so runs the file again.
local script = require "host.script"
local assets = require "runtime.game.assets"
local wording = require "runtime.util.wording"
local driver = require "runtime.testing.driver"
local assertions = require "runtime.testing.assertions"
local modules = require "runtime.game.modules"
local random = require "runtime.game.random"
local run = require "runtime.game.run_state"

local suite = {}

local names, bodies = {}, {}
local is_running = false

local function declare(_, name, body)
  if type(name) ~= "string" then
    wording.bad_argument(1, "test", "a name", name)
  elseif type(body) ~= "function" then
    wording.bad_argument(2, "test", "a function", body)
  elseif is_running then
    error("a test cannot be declared inside another", 0)
  end
  names[#names + 1], bodies[#bodies + 1] = name, body
end

local test = setmetatable({}, { __call = declare })
for name, assertion in pairs(assertions) do
  test[name] = assertion
end

function test.load(scene, options)
  if not is_running then
    error("test.load belongs inside a test: test(name, function() ... end)", 0)
  end
  return driver.load(scene, options)
end

---Runs the file, which declares its tests.
---@param file string
---@param root string The game's folder, where the test finds modules and assets as the game does.
---@return string[] names
function suite.open(file, root)
  package.loaded["graze.test"] = test
  rawset(_G.os, "exit", function()
    error("os.exit would end the tests; a game ends with graze.quit", 0)
  end)
  random.use_game_stream(0)
  modules.start_program(root)
  local place =
    { name = file, file = file, label = file, root = root, shared_assets = root, mod_folders = {} }
  assets.use(place, {})
  local source, label = script.ask("read_script", file, 0)
  run.program:compile(source or error(label, 0), label)()
  return names
end

---@param number integer
function suite.run(number)
  is_running = true
  assert(bodies[number], "the file did not declare the same tests each time it ran")()
end

return suite
