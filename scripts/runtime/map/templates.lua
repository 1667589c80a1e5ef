-- Object templates.
local document = require "runtime.map.document"

local templates = {}

---Gives an object the fields of its template, if it has one.
---@param loader runtime.map.Loader
---@param record runtime.map.Record
---@return runtime.map.Record? tileset The entry by which the template numbers its tile.
function templates.apply(loader, record)
  local path = record:file("template")
  if not path then
    return nil
  end
  local template = loader.templates[path] or document.open(path, "template", record)
  loader.templates[path] = template
  record.base = template:child("object")
  if not record.base then
    template:fail("has no object")
  end
  return template:child("tileset")
end

return templates
