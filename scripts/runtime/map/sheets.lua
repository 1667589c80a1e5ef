-- The images that maps name.
local draw = require "runtime.api.draw"

local sheets = {}

---A sheet of one frame.
---@param path string?
---@param width number
---@param height number
---@return runtime.map.Sheet
function sheets.new(path, width, height)
  return { path = path, natural_width = width, natural_height = height, offset_x = 0, offset_y = 0 }
end

---A copy that is drawn at the size of another's frames.
---@param sheet runtime.map.Sheet
---@param other runtime.map.Sheet
---@return runtime.map.Sheet
function sheets.stretched(sheet, other)
  local copy = { stretched_to = other }
  for key, value in next, sheet do
    copy[key] = value
  end
  return copy
end

---The whole of the image that a record names, if it names one.
---@param record runtime.map.Record
---@return runtime.map.Sheet?
function sheets.read(record)
  if record.raw.embedded_image or record:string("image", ""):find("^data:") then
    record:fail(
      "has its image inside the file, which is not supported; save it as a file of its own"
    )
  end
  local path = record:file("image")
  if not path then
    return nil
  end
  local found, width, height = pcall(draw.image_size, path)
  if not found then
    record:miss("image", path, width)
  end
  local sheet = sheets.new(path, width, height)
  sheet.color_key = record:color("transparentcolor")
  return sheet
end

---Cuts a sheet into frames as Tiled does, which asks for no margin at the right or the bottom.
---@param sheet runtime.map.Sheet
---@param width integer
---@param height integer
---@param margin integer
---@param spacing integer
---@return integer count
function sheets.cut(sheet, width, height, margin, spacing)
  local columns = math.max(0, (sheet.natural_width - margin + spacing) // (width + spacing))
  local rows = math.max(0, (sheet.natural_height - margin + spacing) // (height + spacing))
  sheet.source =
    { margin, margin, columns * (width + spacing) - spacing, rows * (height + spacing) - spacing }
  sheet.frame_width, sheet.frame_height, sheet.spacing = width, height, spacing
  sheet.natural_width, sheet.natural_height = width, height
  return columns * rows --[[@as integer]]
end

return sheets
