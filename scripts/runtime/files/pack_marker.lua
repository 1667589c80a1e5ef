-- A packed game is the graze program with a zip at its end. The zip's comment names the game.
local pack_marker = {}

local MARK = "graze game: "
local MAX_NAME_BYTES = 255
local END_RECORD, END_RECORD_BYTES = "PK\5\6", 22

---The name of the game in this file, if it holds one.
---@param file string
---@return string?
function pack_marker.name_in(file)
  local handle <close> = io.open(file, "rb")
  local size = handle and handle:seek "end"
  if handle and size then
    handle:seek("set", math.max(0, size - END_RECORD_BYTES - #MARK - MAX_NAME_BYTES))
    local pattern = END_RECORD .. ("."):rep(END_RECORD_BYTES - #END_RECORD) .. MARK .. "(.*)$"
    return (handle:read "a" or ""):match(pattern)
  end
end

---@param name string
---@return string # The comment of the zip that holds this game.
function pack_marker.comment(name)
  return MARK .. name:sub(1, MAX_NAME_BYTES)
end

return pack_marker
