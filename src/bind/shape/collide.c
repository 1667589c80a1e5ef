#include "bind/shape/collide.h"

#include "bind/shape/shape.h"
#include "geom/collide.h"

static int push_boolean(lua_State *L, bool value)
{
    lua_pushboolean(L, value);
    return 1;
}

static int push_impact(lua_State *L, const Impact *impact)
{
    lua_pushnumber(L, impact->t);
    return 1 + push_vec(L, impact->normal);
}

/* graze.overlaps(a, b) -> boolean */
int l_overlaps(lua_State *L)
{
    const Body *a = check_body(L, 1), *b = check_body(L, 2);
    if (a->kind == SHAPE_CIRCLE && b->kind == SHAPE_CIRCLE)
        return push_boolean(
            L, circles_clearance(body_position(a), a->radius, body_position(b), b->radius) < 0);
    return push_boolean(L, shape_overlaps(SHAPE_OF(a), SHAPE_OF(b)));
}

/* graze.touches(a, b) -> boolean */
static int l_touches(lua_State *L)
{
    const Shape *a = SHAPE_OF(check_body(L, 1));
    return push_boolean(L, shape_touches(a, SHAPE_OF(check_body(L, 2))));
}

/* graze.contains(a, x, y) -> boolean */
static int l_contains(lua_State *L)
{
    const Shape *shape = SHAPE_OF(check_body(L, 1));
    return push_boolean(L, shape_contains(shape, check_vec(L, 2, "x", "y")));
}

/* graze.center_distance(a, b) -> distance */
static int l_center_distance(lua_State *L)
{
    Vec a = shape_center(SHAPE_OF(check_body(L, 1)));
    lua_pushnumber(L, vec_distance(a, shape_center(SHAPE_OF(check_body(L, 2)))));
    return 1;
}

/* graze.distance(a, b) -> distance, ax, ay, bx, by */
static int l_distance(lua_State *L)
{
    const Shape *a = SHAPE_OF(check_body(L, 1));
    DistanceResult gap = shape_distance(a, SHAPE_OF(check_body(L, 2)));
    lua_pushnumber(L, gap.distance);
    push_vec(L, gap.on_a);
    push_vec(L, gap.on_b);
    return 5;
}

/* graze.contact(a, b) -> depth, nx, ny, px, py | nil */
static int l_contact(lua_State *L)
{
    const Shape *a = SHAPE_OF(check_body(L, 1));
    Contact contact;
    if (!shape_contact(a, SHAPE_OF(check_body(L, 2)), &contact))
        return push_nil(L);
    lua_pushnumber(L, contact.depth);
    push_vec(L, contact.normal);
    push_vec(L, contact.point);
    return 5;
}

static Shape check_rect(lua_State *L, int index)
{
    Shape shape = check_shape(L, index);
    if (shape.kind != SHAPE_RECT)
        luaL_argerror(L, index,
                      lua_pushfstring(L, "Rect expected, got %s", shape_type_name(shape.kind)));
    return shape;
}

/* graze.intersection(a, b) -> Rect | nil */
static int l_intersection(lua_State *L)
{
    Shape a = check_rect(L, 1), b = check_rect(L, 2), shared;
    if (!rect_intersection(&a, &b, &shared))
        return push_nil(L);
    push_shape(L, &shared);
    return 1;
}

/* graze.raycast(a, x1, y1, x2, y2) -> t, nx, ny | nil */
static int l_raycast(lua_State *L)
{
    const Shape *shape = SHAPE_OF(check_body(L, 1));
    Vec from = check_vec(L, 2, "x1", "y1");
    Impact impact;
    if (!shape_raycast(shape, from, check_vec(L, 4, "x2", "y2"), &impact))
        return push_nil(L);
    return push_impact(L, &impact);
}

/* graze.sweep(a, dx, dy, b) -> t, nx, ny | nil */
static int l_sweep(lua_State *L)
{
    const Shape *a = SHAPE_OF(check_body(L, 1));
    Vec delta = check_vec(L, 2, "dx", "dy");
    Impact impact;
    if (!shape_sweep(a, delta, SHAPE_OF(check_body(L, 4)), &impact))
        return push_nil(L);
    return push_impact(L, &impact);
}

const luaL_Reg collide_functions[] = {
    {"overlaps", l_overlaps},
    {"touches", l_touches},
    {"contains", l_contains},
    {"center_distance", l_center_distance},
    {"distance", l_distance},
    {"contact", l_contact},
    {"intersection", l_intersection},
    {"raycast", l_raycast},
    {"sweep", l_sweep},
    {NULL, NULL},
};
