#include "bind/shape/shape_methods.h"

#include "bind/shape/body_fields.h"
#include "geom/polygon.h"

/* graze.Circle(x, y, radius) */
static int l_circle(lua_State *L)
{
    Vec center = check_vec(L, 1, "x", "y");
    Shape circle = shape_circle(center.x, center.y, check_size(L, 3, "radius"));
    push_shape(L, &circle);
    return 1;
}

/* graze.Rect(x, y, w, h) */
static int l_rect(lua_State *L)
{
    Vec corner = check_vec(L, 1, "x", "y");
    double w = check_size(L, 3, "w");
    Shape rect = shape_rect(corner.x, corner.y, w, check_size(L, 4, "h"));
    push_shape(L, &rect);
    return 1;
}

/* graze.Segment(x1, y1, x2, y2) */
static int l_segment(lua_State *L)
{
    SegmentStorage storage;
    Vec from = check_vec(L, 1, "x1", "y1");
    Shape segment = shape_segment(&storage, from, check_vec(L, 3, "x2", "y2"));
    push_shape(L, &segment);
    return 1;
}

/* graze.Capsule(x1, y1, x2, y2, radius) */
static int l_capsule(lua_State *L)
{
    SegmentStorage storage;
    Vec from = check_vec(L, 1, "x1", "y1");
    Vec to = check_vec(L, 3, "x2", "y2");
    Shape capsule = shape_capsule(&storage, from, to, check_size(L, 5, "radius"));
    push_shape(L, &capsule);
    return 1;
}

static double check_vertex_number(lua_State *L, int position)
{
    double value;
    lua_geti(L, 1, position);
    if (!read_number(L, -1, -SHAPE_LIMIT, &value)) {
        const char *name =
            lua_pushfstring(L, "%s of vertex %d", position % 2 ? "x" : "y", (position + 1) / 2);
        const char *complaint = push_number_complaint(L, -2, name);
        luaL_argerror(L, 1, complaint);
    }
    lua_pop(L, 1);
    return value;
}

static int check_vertex_count(lua_State *L)
{
    if (!lua_istable(L, 1))
        luaL_typeerror(L, 1, "table {x1, y1, x2, y2, ...}");
    lua_Integer length = luaL_len(L, 1);
    if (length > (lua_Integer)2 * POLYGON_MAX_POINTS)
        luaL_argerror(L, 1,
                      lua_pushfstring(L, "a polygon's limit is %d vertices, got %I",
                                      POLYGON_MAX_POINTS, (length - 1) / 2 + 1));
    if (length > 0 && lua_geti(L, 1, 1) == LUA_TTABLE)
        luaL_argerror(L, 1, "vertex 1 is a table: write one flat list, {x1, y1, x2, y2, ...}");
    if (length > 0 && length % 2 == 1)
        luaL_argerror(L, 1,
                      lua_pushfstring(L, "an odd count of numbers, %I: vertex %I has no y", length,
                                      length / 2 + 1));
    return length > 0 ? (int)length / 2 : 0;
}

/* graze.Polygon{x1, y1, x2, y2, ...} */
static int l_polygon(lua_State *L)
{
    int count = check_vertex_count(L);
    Vec *points = lua_newuserdatauv(L, (size_t)count * sizeof *points, 0);
    for (int i = 0; i < count; i++) {
        points[i].x = check_vertex_number(L, 2 * i + 1);
        points[i].y = check_vertex_number(L, 2 * i + 2);
    }
    return push_polygon(L, points, count) ? 1 : luaL_argerror(L, 1, lua_tostring(L, -1));
}

/* graze.Box(cx, cy, w, h[, angle]) */
static int l_box(lua_State *L)
{
    Vec center = check_vec(L, 1, "cx", "cy");
    double x = check_size(L, 3, "w") / 2, y = check_size(L, 4, "h") / 2;
    double angle = lua_isnoneornil(L, 5) ? 0 : check_coordinate(L, 5, "angle");
    luaL_argcheck(L, x > 0, 3, "w must be above 0");
    luaL_argcheck(L, y > 0, 4, "h must be above 0");
    Body *box = push_polygon(L, (Vec[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}}, 4);
    if (!box)
        return lua_error(L);
    body_set_position(box, center);
    body_set_angle(box, angle);
    return 1;
}

/* shape:copy() */
static int l_copy(lua_State *L)
{
    const Body *body = check_body(L, 1);
    push_shape(L, SHAPE_OF(body));
    copy_body_fields(L, lua_gettop(L), 1);
    return 1;
}

/* shape:bounds() -> x, y, w, h */
static int l_bounds(lua_State *L)
{
    const Shape *shape = SHAPE_OF(check_body(L, 1));
    Box box = shape_bounds(shape);
    push_vec(L, box.min);
    push_vec(L, shape->kind == SHAPE_RECT ? (Vec){shape->w, shape->h} : box_size(box));
    return 4;
}

/* shape:center() -> x, y */
static int l_center(lua_State *L)
{
    return push_vec(L, shape_center(SHAPE_OF(check_body(L, 1))));
}

/* shape:area() */
static int l_area(lua_State *L)
{
    lua_pushnumber(L, shape_area(SHAPE_OF(check_body(L, 1))));
    return 1;
}

/* shape:translate(dx, dy) -> shape */
static int l_translate(lua_State *L)
{
    Body *body = check_body(L, 1);
    Shape moved = shape_moved(SHAPE_OF(body), check_vec(L, 2, "dx", "dy"));
    luaL_argcheck(L, within_limit(moved.x), 2, "dx would take x beyond the limit of 1e15");
    luaL_argcheck(L, within_limit(moved.y), 3, "dy would take y beyond the limit of 1e15");
    body_set_position(body, shape_position(&moved));
    lua_settop(L, 1);
    return 1;
}

/* shape:points() -> {x1, y1, x2, y2, ...} */
static int l_points(lua_State *L)
{
    const Shape *shape = SHAPE_OF(check_body(L, 1));
    int count = shape_point_count(shape);
    lua_createtable(L, 2 * count, 0);
    for (int i = 0; i < count; i++) {
        push_vec(L, shape_point(shape, i));
        lua_rawseti(L, -3, 2 * i + 2);
        lua_rawseti(L, -2, 2 * i + 1);
    }
    return 1;
}

/* rect:to_polygon([angle]) */
static int l_to_polygon(lua_State *L)
{
    const Shape *rect = SHAPE_OF(check_body(L, 1));
    if (rect->kind != SHAPE_RECT)
        return luaL_error(L, "to_polygon needs a Rect, got a %s", shape_type_name(rect->kind));
    double angle = lua_isnoneornil(L, 2) ? 0 : check_coordinate(L, 2, "angle");
    luaL_argcheck(L, within_limit(box_magnitude(rect_bounds(rect))), 1,
                  "a corner lies beyond the limit of 1e15");
    Vec corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = shape_point(rect, i);
    Body *polygon = push_polygon(L, corners, 4);
    if (!polygon) {
        SegmentStorage storage;
        Shape flat = polygon_of_two(&storage, corners[0], corners[2]);
        polygon = push_shape(L, &flat);
    }
    body_set_angle(polygon, angle);
    return 1;
}

enum { POINTS_SHOWN = 8 };

static void add_numbers(lua_State *L, luaL_Buffer *text, const char *before, Vec pair)
{
    luaL_addstring(text, before);
    push_number_text(L, pair.x);
    luaL_addvalue(text);
    luaL_addstring(text, ", ");
    push_number_text(L, pair.y);
    luaL_addvalue(text);
}

/* Reads as the call that makes the shape. */
int shape_tostring(lua_State *L)
{
    const Shape *shape = SHAPE_OF(check_body(L, 1));
    bool is_polygon = shape->kind == SHAPE_POLYGON;
    int count = shape->kind == SHAPE_RECT ? 1 : shape_point_count(shape);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    luaL_addstring(&text, shape_type_name(shape->kind));
    luaL_addchar(&text, is_polygon ? '{' : '(');
    for (int i = 0; i < count && i < POINTS_SHOWN; i++)
        add_numbers(L, &text, i > 0 ? ", " : "", shape_point(shape, i));
    if (count > POINTS_SHOWN) {
        lua_pushfstring(L, ", ... %d vertices in all", count);
        luaL_addvalue(&text);
    }
    if (shape->kind == SHAPE_RECT)
        add_numbers(L, &text, ", ", (Vec){shape->w, shape->h});
    if (shape->kind == SHAPE_CIRCLE || shape->kind == SHAPE_CAPSULE) {
        luaL_addstring(&text, ", ");
        push_number_text(L, shape->radius);
        luaL_addvalue(&text);
    }
    luaL_addchar(&text, is_polygon ? '}' : ')');
    luaL_pushresult(&text);
    return 1;
}

const luaL_Reg shape_constructors[] = {
    {"Circle", l_circle},   {"Rect", l_rect}, {"Segment", l_segment}, {"Capsule", l_capsule},
    {"Polygon", l_polygon}, {"Box", l_box},   {NULL, NULL},
};

const luaL_Reg shape_methods[] = {
    {"copy", l_copy},
    {"bounds", l_bounds},
    {"center", l_center},
    {"area", l_area},
    {"translate", l_translate},
    {"points", l_points},
    {"to_polygon", l_to_polygon},
    {NULL, NULL},
};
