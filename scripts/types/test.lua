---@meta graze.test

---What `require "graze.test"` gives under `graze test`. `test(name, body)` declares a test, which fails if `body` raises an error.
---@class graze.test
---@overload fun(name: string, body: fun())
local test = {}

---Loads a scene and runs its `load`. A test loads one scene.
---@param scene? string A path from the test's file, or a bundled name; by default the main.lua beside the file or above it.
---@param options? graze.TestOptions
---@return graze.TestGame
function test.load(scene, options) end

---Fails unless the values are equal. Tables are compared by their contents, and shapes by their outlines.
---@param actual any
---@param expected any
---@param what? string Starts the message.
function test.equal(actual, expected, what) end

---Fails unless a number is within a tolerance of another.
---@param actual number
---@param expected number
---@param tolerance? number 1e-9 by default.
---@param what? string Starts the message.
function test.near(actual, expected, tolerance, what) end

---Fails unless the function raises an error.
---@param action fun()
---@param text? string What the error's message must contain, as plain text.
function test.raises(action, text) end

---How a test loads its scene.
---@class graze.TestOptions
---@field settings? table<string, any> Overrides, as `--set` gives.
---@field mods? string[] Paths from the test's file, or bundled names. No other mod is loaded.
---@field seed? integer For `math.random`; 0 by default.

---A scene under test. Input is seen by the next update.
---@class graze.TestGame
---@field state table The game's own state, to read and to change.
---@field scene graze.Scene The table of the scene that is running.
---@field frame integer How many updates have run.
---@field exit_status? integer What was given to `graze.quit`, once the game has quit.
local TestGame = {}

---Presses these buttons, and keeps them down.
---@param name string
---@param ... string
function TestGame:hold(name, ...) end

---Lets go of these buttons, or with no name of all.
---@param ... string
function TestGame:release(...) end

---Presses these buttons and lets go of them, within one frame.
---@param name string
---@param ... string
function TestGame:tap(name, ...) end

---Moves the pointer, in scene pixels.
---@param x number
---@param y number
function TestGame:point(x, y) end

---Sends any event, written as in an input file but without its frame: "axis pad_leftx 0.5".
---@param event string
function TestGame:send(event) end

---Runs frames, and stops early if the game quits.
---@param count? integer 1 by default.
function TestGame:step(count) end

---Runs frames until a function gives true. It is called before each frame, so it can steer too.
---@param is_done fun(state: table): any
---@param limit? integer The test fails after this many frames; 3600 by default.
---@return integer frames How many ran.
function TestGame:step_until(is_done, limit) end

---Plays an input file or a recording to its end, counting its frames from now.
---@param path string From the test's file.
function TestGame:play(path) end

---The colour of a pixel of the last frame, as "#rrggbb".
---@param x number
---@param y number
---@return string
function TestGame:pixel(x, y) end

---Fails unless the last frame looks like a reference picture. `graze test --update` writes the picture.
---@param path string A PNG file, from the test's file.
---@param options? graze.PictureOptions
function TestGame:expect_picture(path, options) end

---Saves the last frame as a PNG file.
---@param path string From the test's file.
function TestGame:screenshot(path) end

---How far a frame may differ from its reference picture.
---@class graze.PictureOptions
---@field tolerance? number By how much of 255 red, green or blue may differ unnoticed; 2 by default.
---@field pixels? number How many pixels may differ by more than that; 0 by default.

return test
