-- Paths as text. Nothing here looks at the disk.
local path = {}

---@param file string
---@return string
function path.folder(file)
  local folder = file:match "^(.*)/"
  return folder == "" and "/" or folder or "."
end

---@param file string
---@return string
function path.name(file)
  return file:match "([^/]*)/*$"
end

---The name without its ending.
---@param file string
---@return string
function path.stem(file)
  local name = path.name(file)
  return name:match "^(.+)%.%w+$" or name
end

---The ending in lower case, such as "lua".
---@param file string
---@return string?
function path.ending(file)
  return file:lower():match "%.(%w+)$"
end

---@param folder string
---@param relative string
---@return string
function path.join(folder, relative)
  if folder == "." or relative:sub(1, 1) == "/" then
    return relative
  end
  return folder:gsub("/$", "") .. "/" .. relative
end

---Resolves "." and "..", and takes a backslash for a slash.
---@param file string
---@return string
function path.tidy(file)
  local parts = {}
  for part in file:gmatch "[^/\\]+" do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return (file:match "^[/\\]" and "/" or "") .. table.concat(parts, "/")
end

---Whether a tidy path leads out of the folder that it is relative to.
---@param file string
---@return boolean
function path.leaves(file)
  return file:sub(1, 1) == "/" or (file .. "/"):sub(1, 3) == "../"
end

return path
