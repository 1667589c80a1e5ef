/* graze.draw: shapes, lines and colours. */
#include "bind/args.h"
#include "bind/shape/shape.h"
#include "host/draw/color.h"
#include "host/draw/draw_list.h"
#include "host/draw/functions.h"
#include "host/draw/options.h"

enum { MAX_POLYGON_POINTS = 50000 };

/* The width of an outline that may be left out, where 0 stands for filling. */
static double opt_outline(lua_State *L, int index)
{
    return lua_isnoneornil(L, index) ? 0 : max_of(check_size(L, index, "outline"), 1e-9);
}

static double opt_width(lua_State *L, int index)
{
    return lua_isnoneornil(L, index) ? 1 : check_size(L, index, "width");
}

/* x, y, w, h. A bar that shrinks past nothing grows the other way, and stops no game. */
static Box check_box(lua_State *L)
{
    Vec corner = check_vec(L, 1, "x", "y");
    return box_around(corner, vec_add(corner, check_vec(L, 3, "w", "h")));
}

/* clear([color]) */
static int l_clear(lua_State *L)
{
    Pixel color = lua_isnoneornil(L, 1) ? PIXEL_BLACK : opt_color(L, 1);
    if (draw_list_wanted(L))
        draw_list_clear(L, color);
    return 0;
}

/* fill(shape[, color]) */
static int l_fill(lua_State *L)
{
    const Shape *shape = SHAPE_OF(check_body(L, 1));
    Pixel color = opt_color(L, 2);
    if (draw_list_wanted(L))
        draw_list_shape(L, shape, color, 0);
    return 0;
}

/* outline(shape[, color[, width]]) */
static int l_outline(lua_State *L)
{
    const Shape *shape = SHAPE_OF(check_body(L, 1));
    Pixel color = opt_color(L, 2);
    double width = opt_width(L, 3);
    if (draw_list_wanted(L) && width > 0)
        draw_list_shape(L, shape, color, width);
    return 0;
}

/* line(x1, y1, x2, y2[, color[, width]]) */
static int l_line(lua_State *L)
{
    Vec from = check_vec(L, 1, "x1", "y1");
    Vec to = check_vec(L, 3, "x2", "y2");
    Pixel color = opt_color(L, 5);
    double width = opt_width(L, 6);
    if (draw_list_wanted(L) && width > 0)
        draw_list_capsule(L, from, to, width / 2, color, 0);
    return 0;
}

/* circle(x, y, radius[, color[, outline]]) */
static int l_circle(lua_State *L)
{
    Vec center = check_vec(L, 1, "x", "y");
    double radius = check_size(L, 3, "radius");
    Pixel color = opt_color(L, 4);
    double outline = opt_outline(L, 5);
    if (draw_list_wanted(L))
        draw_list_circle(L, center, radius, color, outline);
    return 0;
}

/* rect(x, y, w, h[, color[, outline]]) */
static int l_rect(lua_State *L)
{
    Box box = check_box(L);
    Pixel color = opt_color(L, 5);
    double outline = opt_outline(L, 6);
    if (draw_list_wanted(L))
        draw_list_box(L, (BoxCommand){box.min, box.max, outline, color, color});
    return 0;
}

/* rounded_rect(x, y, w, h, radius[, color[, outline]]) */
static int l_rounded_rect(lua_State *L)
{
    Box box = check_box(L);
    Vec half = vec_scale(box_size(box), 0.5);
    double radius = min_of(check_size(L, 5, "radius"), min_of(half.x, half.y));
    Pixel color = opt_color(L, 6);
    double outline = opt_outline(L, 7);
    Vec inner = {half.x - radius, half.y - radius};
    if (draw_list_wanted(L) && half.x > 0 && half.y > 0)
        draw_list_round(
            L, (RoundCommand){vec_add(box.min, half), {1, 0}, inner, radius, outline, color});
    return 0;
}

static Vec listed_corner(const void *state, int index)
{
    lua_State *L = *(lua_State *const *)state;
    double x = check_item(L, 1, 2 * index + 1, "points");
    return (Vec){x, check_item(L, 1, 2 * index + 2, "points")};
}

/* polygon(points[, color[, outline]]) */
static int l_polygon(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_Unsigned length = lua_rawlen(L, 1);
    if (length < 6 || length % 2 != 0 || length / 2 > MAX_POLYGON_POINTS)
        luaL_argerror(L, 1,
                      lua_pushfstring(L, "expected x and y of 3 to %d points, got %I numbers",
                                      MAX_POLYGON_POINTS, (lua_Integer)length));
    int count = (int)length / 2;
    Pixel color = opt_color(L, 2);
    double outline = opt_outline(L, 3);
    if (draw_list_wanted(L))
        draw_list_polygon(L, listed_corner, &L, count, color, outline);
    else
        for (int i = 0; i < count; i++)
            listed_corner(&L, i);
    return 0;
}

/* gradient(x, y, w, h, top, bottom) */
static int l_gradient(lua_State *L)
{
    Box box = check_box(L);
    Pixel top = pixel_premultiply(check_straight_color(L, 5));
    Pixel bottom = pixel_premultiply(check_straight_color(L, 6));
    if (draw_list_wanted(L))
        draw_list_box(L, (BoxCommand){box.min, box.max, 0, top, bottom});
    return 0;
}

/* clip([x, y, w, h]) */
static int l_clip(lua_State *L)
{
    Box box = lua_isnoneornil(L, 1) ? (Box){{0, 0}, {SHAPE_LIMIT, SHAPE_LIMIT}} : check_box(L);
    if (draw_list_wanted(L))
        draw_list_clip(L, box);
    return 0;
}

/* rgba(color) -> r, g, b, a */
static int l_rgba(lua_State *L)
{
    static const int shifts[] = {16, 8, 0, 24};
    uint32_t color = check_straight_color(L, 1);
    for (int i = 0; i < 4; i++)
        lua_pushnumber(L, (color >> shifts[i] & 255) / 255.0);
    return 4;
}

const luaL_Reg draw_shape_functions[] = {
    {"clear", l_clear},
    {"fill", l_fill},
    {"outline", l_outline},
    {"line", l_line},
    {"circle", l_circle},
    {"rect", l_rect},
    {"rounded_rect", l_rounded_rect},
    {"polygon", l_polygon},
    {"gradient", l_gradient},
    {"clip", l_clip},
    {"rgba", l_rgba},
    {NULL, NULL},
};
