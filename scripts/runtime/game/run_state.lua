-- What the parts of the game's runtime share about the run. It is in the heap, so it rewinds.

---@class graze.SceneEntry
---@field source graze.SceneSource
---@field data string? A snapshot of `{ data }`, for a scene that was switched to.
---@field seed integer?
---@field frame integer?
---@field stored table<string, string|false>? As `run.stored` was.
---@field readings table<function, number[]>? What the clocks gave while it loaded.

---@class graze.Run
---@field config graze.Config
---@field entry graze.SceneEntry How the present scene was entered.
---@field source graze.SceneSource
---@field program graze.Program
---@field baseline graze.Baseline? Only in a run that can reload.
---@field older_chunks table<string, graze.Chunk>? While set, these run in place of the files.
---@field module_for (fun(name: string): string?)? While set, what to require in place of a module.
---@field count_arguments fun(owner: string, functions: table, is_class: boolean?)? For hints.
---@field data_reads integer How often a file of data has been read, other than in play.
---@field scene table
---@field defaults table The scene's own settings.
---@field values table Its settings as they were resolved, with the mods' options.
---@field state table
---@field id string? Names the game's saves.
---@field stored table<string, string|false> What graze.storage has written in this run.
---@field writes integer How often it has tried to.
---@field random_mark integer How the scene's files left math.random.
---@field frame integer
---@field frame_time number
---@field is_loading boolean?
---@field in_frame boolean
---@field in_command boolean? Whether a console line is running.
---@field frame_serial integer? What was made after this is new in this frame.
---@field quit integer?
---@field next graze.SceneEntry?
local run = { stored = {}, writes = 0, data_reads = 0, frame = 0, frame_time = 0, in_frame = false }

---What it takes to bring in a save of a file that is read at this moment.
---@return graze.FileUse
function run.file_use()
  if run.is_loading then
    run.data_reads = run.data_reads + 1
    return "data"
  end
  return run.program.depth > 0 and "code" or "play"
end

---@param label string
---@return string? # What is to run in place of the file on disk.
function run.text_of(label)
  local older = run.older_chunks and run.older_chunks["@" .. label]
  return older and older.text
end

return run
