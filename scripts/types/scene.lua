---@meta

---What a scene's file returns. Every field is optional; other functions are rules that mods may wrap.
---@class graze.Scene
---@field title? string The window's title; the scene's name by default.
---@field width? integer In pixels, up to 8192; 800 by default.
---@field height? integer In pixels, up to 8192; 480 by default.
---@field id? string Names the folder of the game's saves; the scene's name by default.
---@field settings? table<string, any> Tunables, which mods, `--set` and the overlay may override.
---@field touch_layout? graze.TouchControl[] Sticks and buttons, shown once the screen is touched.
---@field tools? boolean Whether F1 to F6, the console and hints are on; by default, unless the game is packed.
---@field moddable? string[] Its modules that mods may read and patch.
---@field load? fun(state: table, data: any) Builds the state: once, and again on a restart. `data` comes from `graze.switch`.
---@field update? fun(state: table, dt: number) Runs 60 times a second; `dt` is always 1/60.
---@field draw? fun(state: table) Runs after each update.
---@field reload? fun(state: table) Runs after a save has been taken in.
---@field [string] any

---A stick or a button of a touch layout.
---@class graze.TouchControl
---@field x number Its middle, in scene pixels.
---@field y number Its middle, in scene pixels.
---@field radius? number 64 for a stick and 44 for a button by default.
---@field stick? "left"|"right"|"wasd"|"arrows" The gamepad's stick, or the four keys, that it works.
---@field key? string The key that it holds down.
---@field label? string A button's text; its key by default.

---What a mod's file returns. Every field is optional.
---@class graze.ModTable
---@field name? string The file's name by default.
---@field version? string Such as "1.2.0".
---@field description? string For players, on the mods screen.
---@field author? string Shown beside the description.
---@field options? table<string, number|boolean|string> Its own settings. Read them here, inside functions.
---@field conflicts? string[] It is left out while one of these mods is on.
---@field title? string In place of the scene's.
---@field width? integer In place of the scene's.
---@field height? integer In place of the scene's.
---@field patch? table<string, fun(module: table)> Changes the scene's moddable module of each name, before its `load`.
---@field requires? string[] Mods that must be on, and that load first: "other" or "other >= 1.2".
---@field after? string[] Mods that load first if they are on.
---@field scenes? string[] If given, the mod is idle in every other scene.
---@field settings? table<string, any> New values for the scene's settings.
---@field wrap? table<string, fun(original: function, ...): any> Stands in for the scene's function of each name.
---@field exports? table What `require` gives to a mod that requires this one; by default, this whole table.
---@field load? fun(state: table) Runs after each `load` of the scene, and when the mod is switched on.
---@field update? fun(state: table, dt: number) Runs after the scene's.
---@field draw? fun(state: table) Runs after the scene's.
---@field reload? fun(state: table) Runs after the scene's.
---@field unload? fun(state: table) Runs when the mod is switched off.

---A player's progress, kept between runs. Each mod has saves of its own.
---@class graze.storage
local storage = {}

---What was last written under this name, or nil; for a damaged file, nil and a message.
---@param name string
---@return any value
---@return string? message
function storage.read(name) end

---Stores anything that `graze.snapshot` takes; nil removes it. Gives nil and a message if the disk refuses.
---@param name string Up to 64 letters, digits, "_" and "-".
---@param value any
---@return true? written
---@return string? message
function storage.write(name, value) end

---@class graze
---@field version string The version of graze, such as "1.0.0". In the host only.
---@field input graze.input The keyboard, mouse, touch screen and gamepads. In the host only.
---@field draw graze.draw Drawing. In the host only.
---@field audio graze.audio Sound and music. In the host only.
---@field map graze.map Levels. In the host only.
---@field scene? any In a mod: the scene's functions, through every wrap, and its `settings`.
---@field storage graze.storage Saved progress. In the host only.
local graze = {}

---The number of the current update, from 1; 0 during the first `load`.
---@return integer
function graze.frame() end

---The seconds that the last update and draw took. It differs from run to run, so keep it out of `state`.
---@return number
function graze.frame_time() end

---The present value of one of the scene's settings. This is how a mod reads them.
---@param name string
---@return any
function graze.setting(name) end

---Pauses the game after this frame, and shows the mods screen. Without a window it does nothing.
function graze.show_mods() end

---Ends the run: after this frame, or at once outside a frame.
---@param status? integer The exit status; 0 by default.
function graze.quit(status) end

---Goes on to another scene when this update ends. Its `load` gets a new state and a copy of `data`.
---@param scene string A file beside the game's first scene, or a bundled name.
---@param data? any Anything that `graze.snapshot` takes.
function graze.switch(scene, data) end
