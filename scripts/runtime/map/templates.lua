-- Object templates.
local document = require "runtime.map.document"

local templates = {}

---Gives an object the fields of its template, if it has one.
---@param loader runtime.map.Loader
---@param node runtime.map.Node
---@return runtime.map.Node? tileset The entry by which the template numbers its tile.
function templates.apply(loader, node)
  local path = node:file("template")
  if not path then
    return nil
  end
  local template = loader.templates[path] or document.open(path, "template", node)
  loader.templates[path] = template
  node.base = template:child("object")
  if not node.base then
    template:fail("has no object")
  end
  return template:child("tileset")
end

return templates
