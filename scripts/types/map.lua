---@meta

---Levels, from Tiled's files or from ASCII art.
---@class graze.map
local map = {}

---Opens a map as Tiled saves it (.tmx, .tmj or .json), with its tilesets, templates and images.
---A .world file gives a `graze.MapWorld`.
---A file that cannot be used raises an error that names it and the cause.
---@param path string Relative to the scene.
---@param options? graze.MapLoadOptions
---@return graze.Map|graze.MapWorld
function map.load(path, options) end

---Makes a level from ASCII art, one character a cell, in layers named "tiles" and "objects".
---A space and "." are empty. Indentation common to all lines is dropped.
---@param text string
---@param legend table<string, string|graze.LegendEntry> What each character stands for. "solid" or "wall" is a solid tile; any other string is an object of that class.
---@param options? graze.MapParseOptions
---@return graze.Map
function map.parse(text, legend, options) end

---@class graze.MapLoadOptions
---@field project? string A .tiled-project file, whose classes supply the default values that maps leave out.

---@class graze.MapParseOptions
---@field tile_width? integer The width of a cell in pixels; 16 by default.
---@field tile_height? integer The height of a cell in pixels; tile_width by default.

---What a character stands for. Fields not listed here, such as `solid`, `one_way`, `sensor` and `layer`, become its properties.
---@class graze.LegendEntry
---@field object? string Makes an object of this class, and not a tile.
---@field name? string The object's name.
---@field class? string The tile's class.
---@field shape? graze.Shape Its shape, measured from the cell's top left; the whole cell by default.
---@field color? graze.Color Fills the shape, or tints the image. A solid with no colour or image is grey.
---@field image? string A picture, stretched over the cell.
---@field frame? integer Which cell-sized part of the image to show, counted from 1 along its rows.
---@field [string] any

---Custom properties by name. A colour is "#rrggbbaa", a file is a path from the scene, an object
---reference is the object, and a class or a list is a table. What is unset is nil, or false in a list.
---@alias graze.Properties table<string, any>

---The layouts of cells that Tiled offers.
---@alias graze.MapOrientation "orthogonal"|"isometric"|"staggered"|"hexagonal"|"oblique"

---A level.
---@class graze.Map
---@field width integer Columns; for an infinite map, from the first filled one to the last.
---@field height integer Rows; for an infinite map, from the first filled one to the last.
---@field tile_width integer The width of a cell in pixels.
---@field tile_height integer The height of a cell in pixels.
---@field orientation graze.MapOrientation How its cells are laid out. Every position that a map gives or takes is in drawn pixels.
---@field class string The map's class, or "".
---@field background? string The background colour, to give to `graze.draw.clear`.
---@field properties graze.Properties The map's custom properties.
---@field layers table<integer|string, graze.MapLayer> Every layer but groups, from back to front; and layers and groups by name or by "group/name".
---@field objects graze.MapObject[] The objects of all layers, in the file's order.
---@field tilesets graze.MapTileset[] Its tilesets, in the file's order.
---@field filter "nearest"|"linear" How its pictures are scaled: "nearest", the default, keeps pixel art sharp.
local Map = {}

---Draws the visible layers, as far as the camera sees them.
function Map:draw() end

---Adds the map's solids to a world: tiles that have collision shapes, and tiles, objects and whole
---layers that are marked solid. The properties `one_way`, `sensor` and `layer` become body fields.
---A shape's `data` is its object, or a `graze.MapCells` for tiles.
---A solid object whose shapes are in a world already is given new ones.
---@param world graze.World
---@param options? graze.MapAddOptions
---@return graze.Shape[] shapes What was added.
function Map:add_to(world, options) end

---The box that the cells cover, in pixels.
---@return number x
---@return number y
---@return number w
---@return number h
function Map:bounds() end

---The cell that holds a point. Columns and rows count from 0, as in Tiled.
---@param x number
---@param y number
---@return integer column
---@return integer row
function Map:cell_at(x, y) end

---The middle of a cell, in pixels.
---@param column integer
---@param row integer
---@return number x
---@return number y
function Map:cell_center(column, row) end

---The first object with this name, or the one with this id.
---@param name string|integer
---@return graze.MapObject?
function Map:object(name) end

---A new array of the objects of a class.
---@param class string
---@return graze.MapObject[]
function Map:objects_of(class) end

---The tile with this global id or, in a parsed map, of this character.
---@param gid integer|string
---@return graze.MapTile?
function Map:tile(gid) end

---The maps of a .world file. Their cells, objects and solids lie where the file places them.
---@class graze.MapWorld
---@field maps table<integer|string, graze.Map> In the file's order, and by file name as it is written there.
---@field objects graze.MapObject[] Those of all its maps.
---@field properties graze.Properties Its custom properties.
local MapWorld = {}

---Draws every map, as far as the camera sees it.
function MapWorld:draw() end

---Adds the solids of every map to a world. A name in `layers` need only be in one of them.
---@param world graze.World
---@param options? graze.MapAddOptions
---@return graze.Shape[] shapes What was added.
function MapWorld:add_to(world, options) end

---The box round all its maps, in pixels.
---@return number x
---@return number y
---@return number w
---@return number h
function MapWorld:bounds() end

---The map whose cells hold a point; of several, the one in front.
---@param x number
---@param y number
---@return graze.Map?
function MapWorld:map_at(x, y) end

---The first object with this name or id, in any of its maps.
---@param name string|integer
---@return graze.MapObject?
function MapWorld:object(name) end

---A new array of the objects of a class, from all its maps.
---@param class string
---@return graze.MapObject[]
function MapWorld:objects_of(class) end

---@class graze.MapAddOptions
---@field layers? string|string[] Takes these layers or groups only, and everything in them as solid.
---@field merge? boolean Joins neighbouring tiles that have the same class and properties into larger shapes.
---@field fields? table Body fields for every shape, as in `world:add`. Properties in the map win over them.
---@field filter? fun(source: graze.MapTile|graze.MapObject, layer: graze.MapLayer): boolean|table|nil Overrules the map: false leaves a tile or object out, true or a table of body fields adds it, nil changes nothing.

---A layer or a group. Changes to `visible`, `opacity`, `tint`, offsets and parallax show at the next draw.
---@class graze.MapLayer
---@field kind "tiles"|"objects"|"image"|"group" What it holds.
---@field name string Its name.
---@field class string Its class, or "".
---@field properties graze.Properties Its custom properties.
---@field visible boolean Whether `map:draw` shows it. A hidden layer can still be solid.
---@field opacity number From 0 to 1.
---@field tint? string A colour, "#rrggbbaa", that multiplies its pictures.
---@field offset_x number Pixels to the right of its group.
---@field offset_y number Pixels below its group.
---@field parallax_x number How fast it scrolls across with the camera: 1 is with the world, 0 is not at all.
---@field parallax_y number The same, up and down.
---@field parent? graze.MapLayer The group that holds it.
---@field layers? graze.MapLayer[] What a group holds.
---@field objects? graze.MapObject[] What an object layer holds.
---@field image? string The path of an image layer's picture.
local MapLayer = {}

---Draws this layer or group alone, even if it is hidden: a way to put sprites between layers.
function MapLayer:draw() end

---The tile in a cell of a tile layer, and how it is flipped.
---@param column integer
---@param row integer
---@return graze.MapTile? tile
---@return boolean? flip_x
---@return boolean? flip_y
---@return boolean? flip_diagonal
---@return number? angle In a hexagonal map, its turn in radians.
function MapLayer:get(column, row) end

---Puts a tile in a cell of a tile layer, or empties it. Shapes already in a world stay as they are.
---@param column integer
---@param row integer
---@param tile graze.MapTile|integer|string|nil A tile of this map, its global id, or its character in the legend.
function MapLayer:set(column, row, tile) end

---Iterates over the filled cells of a tile layer, row by row: `for column, row, tile in layer:cells()`.
---@return fun(): integer, integer, graze.MapTile
function MapLayer:cells() end

---A tileset of a map.
---@class graze.MapTileset
---@field name string Its name.
---@field class string Its class, or "".
---@field first_gid integer The global id of its first tile.
---@field properties graze.Properties Its custom properties.

---A tile of a tileset, shared by every cell that shows it.
---@class graze.MapTile
---@field gid integer Its number in the map.
---@field id integer Its number in its tileset.
---@field tileset string The name of its tileset.
---@field class string Its class, or "".
---@field properties graze.Properties Its custom properties.

---The `data` of a shape that `add_to` made from tiles.
---@class graze.MapCells
---@field tile graze.MapTile The tile; of merged tiles, the first.
---@field layer string The name of the map layer that it lies in.
---@field class string The class of the collision shape, or else of the tile.
---@field properties graze.Properties The tile's properties, and over them the collision shape's.
---@field column integer The first column.
---@field row integer The first row.

---Something placed on an object layer. Positions are in the world: layer offsets are included.
---@class graze.MapObject
---@field id integer Its id in the map.
---@field name string Its name, or "".
---@field class string Its class (in older files, its type), or its tile's, or "".
---@field properties graze.Properties Its custom properties, over its template's and its tile's.
---@field kind "rectangle"|"ellipse"|"capsule"|"point"|"polygon"|"polyline"|"tile"|"text" What it was drawn as.
---@field shape graze.Shape Its outline, with `data` set to the object. A point is a Circle of radius 0, and a polyline's is its first Segment. A tile or text is drawn wherever this shape is moved to.
---@field shapes graze.Shape[] All that it collides with: every Segment of a polyline, a tile's collision shapes, or else just `shape`.
---@field x number Its anchor as Tiled shows it: the bottom left of a tile, the top left of a box.
---@field y number The anchor's y.
---@field width number Its width before rotation.
---@field height number Its height before rotation.
---@field angle number Its rotation about the anchor, in radians, clockwise.
---@field visible boolean Whether a tile or text is drawn.
---@field opacity number From 0 to 1.
---@field layer string The name of the map layer that it lies in.
---@field points? number[] The corners of a polygon or polyline: x1, y1, x2, y2, ...
---@field tile? graze.MapTile The tile that it shows.
---@field text? string The text that it shows.
