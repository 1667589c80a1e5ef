-- Paths as text. Nothing here looks at the disk.
local path = {}

local IS_WINDOWS = package.config:sub(1, 1) == "\\"

---A path from the command line or the environment, with "/" between its parts.
---@param file string
---@return string
function path.from_system(file)
  return IS_WINDOWS and (file:gsub("\\", "/")) or file
end

---Where an absolute path starts: "/", and on Windows also "C:/" or the "//" of a network share.
---@param file string
---@return string? root
---@return string rest
function path.root(file)
  local drive, rest = file:match "^(%a:)/?(.*)$"
  if IS_WINDOWS and drive then
    return drive .. "/", rest
  elseif IS_WINDOWS and file:find "^//" then
    return "//", file:sub(3)
  elseif file:sub(1, 1) == "/" then
    return "/", file:sub(2)
  end
  return nil, file
end

---@param file string
---@return string
function path.folder(file)
  local root, rest = path.root(file)
  local folder = rest:match "^(.*)/"
  return folder and (root or "") .. folder or root or "."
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
  if folder == "." or path.root(relative) then
    return relative
  end
  return folder:gsub("/$", "") .. "/" .. relative
end

---Resolves "." and "..", and takes a backslash for a slash.
---@param file string
---@return string
function path.tidy(file)
  local parts, root, rest = {}, path.root((file:gsub("\\", "/")))
  for part in rest:gmatch "[^/]+" do
    if part == ".." and #parts > 0 and parts[#parts] ~= ".." then
      parts[#parts] = nil
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  return (root or "") .. table.concat(parts, "/")
end

---Whether a tidy path leads out of the folder that it is relative to.
---@param file string
---@return boolean
function path.leaves(file)
  return path.root(file) ~= nil or (file .. "/"):sub(1, 3) == "../"
end

return path
