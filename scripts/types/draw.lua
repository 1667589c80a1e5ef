---@meta

---A CSS colour name, "#rgb", "#rrggbb", "#rrggbbaa", or `{r, g, b[, a]}` in 0..1.
---@alias graze.Color string|number[]

---How text is set.
---@class graze.TextOptions
---@field size? number The font size in pixels; 16 by default.
---@field font? string "sans" (the default), "mono", or the path of a TTF or OTF file.
---@field align? "left"|"center"|"right" Which part of each line is at x; "left" by default.
---@field valign? "top"|"middle"|"bottom" Which part of the whole text is at y; "top" by default.
---@field wrap? number Lines longer than this are broken, at spaces where there are any.
---@field line_height? number The distance between lines, in font sizes; 1.25 by default.
---@field angle? number Turns the text clockwise about x, y, in radians.

---Which part of an image is drawn, and how. One table can serve any number of calls.
---@class graze.ImageOptions
---@field frame? integer The frame of a sprite sheet, counted from 1 along the rows.
---@field frame_width? integer The width of the sheet's frames; by default the image's.
---@field frame_height? integer The height of the sheet's frames; by default the image's.
---@field margin? integer The pixels around the sheet's frames.
---@field spacing? integer The pixels between the sheet's frames.
---@field source? integer[] `{x, y, w, h}`: a part of the image, to stand for the whole.
---@field width? number The width to stretch to, before `scale`.
---@field height? number The height to stretch to, before `scale`.
---@field scale? number Enlarges about the origin.
---@field scale_x? number Enlarges across, on top of `scale`; below 0 it mirrors about the origin.
---@field scale_y? number Enlarges down, on top of `scale`; below 0 it mirrors about the origin.
---@field angle? number Turns clockwise about the origin, in radians.
---@field origin_x? number The point that is put at x: 0 is the left edge (default), 1 the right.
---@field origin_y? number The point that is put at y: 0 is the top edge (default), 1 the bottom.
---@field centered? boolean Makes the default origin the middle.
---@field flip_x? boolean Mirrors left and right, in place.
---@field flip_y? boolean Mirrors top and bottom, in place.
---@field flip_diagonal? boolean Swaps x and y before the other flips, as Tiled does.
---@field tint? graze.Color Multiplies every pixel.
---@field opacity? number From 0, unseen, to 1.
---@field color_key? graze.Color Pixels of just this colour are left out.
---@field filter? "linear"|"nearest" "nearest" keeps pixel art sharp; "linear" is the default.

---What each sprite of a flat list has. "flip" is a sum: 1 for x, 2 for y, 4 for diagonal.
---@alias graze.SpriteField "x"|"y"|"frame"|"flip"|"angle"|"scale"|"tint"|"opacity"

---The options that all the sprites of one call share.
---@class graze.SpriteOptions: graze.ImageOptions
---@field fields? graze.SpriteField[] What a flat list holds for each sprite; `{"x", "y"}` by default.
---@field x? number Added to each sprite's x.
---@field y? number Added to each sprite's y.

---How a world is drawn.
---@class graze.WorldDrawOptions
---@field color? graze.Color One colour for every shape, in place of a colour for each layer.
---@field colors? table<string, graze.Color> Colours by layer name.
---@field mask? string|string[] Only the shapes of these layers are drawn.
---@field outline? number Draws outlines of this width in place of filled shapes.

---How the camera follows a target.
---@class graze.FollowOptions
---@field zoom? number Scene pixels to a world unit; 1 by default.
---@field angle? number How far the camera is turned clockwise, in radians; 0 by default.
---@field bounds? graze.Rect|number[] The view stays inside this Rect or `{x, y, w, h}`.
---@field lag? number The seconds in which the camera closes about two thirds of the gap; 0 by default.
---@field slack_x? number How far across the target may stray before the camera moves.
---@field slack_y? number How far up or down the target may stray before the camera moves.

---What `draw.canvas` drew. It stands for an image's path until the end of the frame.
---@class graze.Canvas

---The size of a canvas. Give both or neither.
---@class graze.CanvasOptions
---@field width? integer In pixels.
---@field height? integer In pixels.

---Drawing, for a scene's `draw`. Each frame starts black. A colour left out is white.
---@class graze.draw
local draw = {}

---Covers the whole scene, or the part that `clip` allows, with a colour; black by default.
---@param color? graze.Color
function draw.clear(color) end

---Fills a shape. A Segment is drawn as a line.
---@param shape graze.Shape
---@param color? graze.Color
function draw.fill(shape, color) end

---Draws the edge of a shape, just inside it; a Polygon's is centred on its sides.
---@param shape graze.Shape
---@param color? graze.Color
---@param width? number 1 by default.
function draw.outline(shape, color, width) end

---Draws a line with round ends.
---@param x1 number
---@param y1 number
---@param x2 number
---@param y2 number
---@param color? graze.Color
---@param width? number 1 by default.
function draw.line(x1, y1, x2, y2, color, width) end

---Fills a circle about x, y with no need of a shape.
---@param x number
---@param y number
---@param radius number
---@param color? graze.Color
---@param outline? number Draws only an outline of this width.
function draw.circle(x, y, radius, color, outline) end

---Fills a rectangle from its top left with no need of a shape.
---@param x number
---@param y number
---@param w number
---@param h number
---@param color? graze.Color
---@param outline? number Draws only an outline of this width.
function draw.rect(x, y, w, h, color, outline) end

---Fills a rectangle with rounded corners.
---@param x number
---@param y number
---@param w number
---@param h number
---@param radius number
---@param color? graze.Color
---@param outline? number Draws only an outline of this width.
function draw.rounded_rect(x, y, w, h, radius, color, outline) end

---Fills the polygon `{x1, y1, x2, y2, ...}`, convex or concave, with no need of a shape.
---@param points number[]
---@param color? graze.Color
---@param outline? number Draws only an outline of this width.
function draw.polygon(points, color, outline) end

---Fills a rectangle with a colour that changes from top to bottom.
---@param x number
---@param y number
---@param w number
---@param h number
---@param top graze.Color
---@param bottom graze.Color
function draw.gradient(x, y, w, h, top, bottom) end

---Fills a circle with a colour that changes from its centre to its rim.
---@param x number
---@param y number
---@param radius number
---@param inner? graze.Color
---@param outer? graze.Color Transparent by default.
function draw.radial_gradient(x, y, radius, inner, outer) end

---Says how what is drawn next joins what is there: "alpha", the default, covers it, "add" lightens
---it and "multiply" darkens it.
---@param mode? "alpha"|"add"|"multiply"
function draw.blend(mode) end

---Keeps what is drawn next inside, or outside, some shapes or whatever a function draws. With no
---arguments, lifts that.
---@param what? graze.Shape|graze.Shape[]|fun()
---@param side? "inside"|"outside" "inside" by default.
function draw.mask(what, side) end

---Calls `paint`, whose drawing goes to a transparent canvas in place of the screen. With no size
---it covers the scene and keeps the camera; with one it has those pixels, and no camera at first.
---@param paint fun()
---@param options? graze.CanvasOptions
---@return graze.Canvas
function draw.canvas(paint, options) end

---Draws UTF-8 text, by default with its top left at x, y. "\n" starts a new line.
---@param text string|number
---@param x number
---@param y number
---@param color? graze.Color
---@param options? graze.TextOptions
function draw.text(text, x, y, color, options) end

---The size that `text` would cover. It works outside `draw` too.
---@param text string|number
---@param options? graze.TextOptions
---@return number width
---@return number height
function draw.text_size(text, options) end

---Draws an image file or a canvas, or a frame of it, by default with its top left at x, y.
---@param path string|graze.Canvas
---@param x number
---@param y number
---@param options? graze.ImageOptions
function draw.image(path, x, y, options) end

---The size of an image file in pixels. It works outside `draw` too.
---@param path string|graze.Canvas
---@return integer width
---@return integer height
function draw.image_size(path) end

---Draws one image many times: at the centre of each shape in an array, or from a flat list
---`{x1, y1, x2, y2, ...}` laid out as `options.fields` says. Frame 0 draws nothing.
---@param path string|graze.Canvas
---@param list graze.Shape[]|(number|graze.Color)[]
---@param options? graze.SpriteOptions
function draw.sprites(path, list, options) end

---Draws every shape of a world that the camera sees, coloured by layer.
---@param world graze.World
---@param options? graze.WorldDrawOptions
function draw.world(world, options) end

---Puts the world point x, y in the middle of the scene for what is drawn next. With no arguments,
---goes back to scene pixels, as for a score. Set outside `draw`, it is how every frame starts.
---@param x? number
---@param y? number
---@param zoom? number Scene pixels to a world unit; 1 by default.
---@param angle? number Turns the camera clockwise, in radians, so that the world seems to turn back.
function draw.camera(x, y, zoom, angle) end

---Moves the camera one frame's way after a shape's centre, or after any table with `x` and `y`.
---@param target graze.Shape|{ x: number, y: number }
---@param options? graze.FollowOptions
function draw.follow(target, options) end

---The bounds of what is visible: through the camera in force in `draw`, else through the last one.
---@return number x
---@return number y
---@return number w
---@return number h
function draw.view() end

---Turns scene pixels into a world point, through the last camera.
---@param x number
---@param y number
---@return number x
---@return number y
function draw.to_world(x, y) end

---Turns a world point into scene pixels, through the last camera.
---@param x number
---@param y number
---@return number x
---@return number y
function draw.to_scene(x, y) end

---Keeps what is drawn next inside a rectangle of scene pixels. With no arguments, lifts that.
---@param x? number
---@param y? number
---@param w? number
---@param h? number
function draw.clip(x, y, w, h) end

---The parts of a colour, each in 0..1.
---@param color graze.Color
---@return number r
---@return number g
---@return number b
---@return number a
function draw.rgba(color) end

---Asks for the whole screen, for a window, or with no argument for whichever it is not now.
---@param on? boolean
function draw.fullscreen(on) end
