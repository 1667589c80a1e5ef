---@meta host.xml

---@class host.xml.Element
---@field name string
---@field line integer
---@field attributes table<string, string>
---@field text? string What follows its last child.
---@field [integer] host.xml.Element

local xml = {}

---Reads UTF-8 XML. With `folds = { data = { "tile", "gid" } }`, each `<tile>` in a `<data>` makes no
---table: it adds its `gid` (or 0) and a comma to the text of the `<data>`.
---@param text string
---@param folds table<string, string[]>
---@return host.xml.Element? root
---@return string? message
---@return integer? line
function xml.parse(text, folds) end

return xml
