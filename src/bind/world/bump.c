#include "bind/world/bump.h"

#include "bind/world/world.h"
#include "world/search.h"

/* A way reaches this much further ahead, so that rounding hides nothing at its end. */
#define REACH 1e-6

/* Holds the box all the way to the goal. What it only slides along, or leaves, lies outside. */
static Box way_of(Shape box, Vec goal)
{
    Shape there = shape_at(&box, goal);
    Box from = rect_bounds(&box), to = box_grow(rect_bounds(&there), REACH);
    return (Box){{goal.x < box.x ? to.min.x : from.min.x, goal.y < box.y ? to.min.y : from.min.y},
                 {goal.x > box.x ? to.max.x : from.max.x, goal.y > box.y ? to.max.y : from.max.y}};
}

static BodyList *find_near(lua_State *L, World *world, Box way)
{
    BodyList *near = &object_of_world(world)->scratch.bodies;
    if (!world_query_box(world, way, among(NULL), near))
        raise_no_memory(L);
    return near;
}

/* Keeps the others that overlap the way. */
static void keep_in_way(BodyList *near, const Body *self, Box way)
{
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++) {
        if (near->items[i] != self && box_overlaps(way, body_bounds(near->items[i])))
            near->items[kept++] = near->items[i];
    }
    near->count = kept;
}

/* go_if_clear(world, rect, goal_x, goal_y) -> whether nothing was in its way, and it has gone */
static int l_go_if_clear(lua_State *L)
{
    World *world = check_world(L, 1);
    Body *body = check_member(L, 2, world);
    Vec goal;
    if (body->kind != SHAPE_RECT || lua_type(L, 3) != LUA_TNUMBER ||
        lua_type(L, 4) != LUA_TNUMBER || !read_number(L, 3, -SHAPE_LIMIT, &goal.x) ||
        !read_number(L, 4, -SHAPE_LIMIT, &goal.y))
        return 0;
    Box way = way_of(body_shape(body), goal);
    BodyList *near = find_near(L, world, way);
    keep_in_way(near, body, way);
    if (near->count == 0)
        body_set_position(body, goal);
    lua_pushboolean(L, near->count == 0);
    return finish(L, world, 1);
}

/* list_in_way(world, rect | nil, x, y, w, h, goal_x, goal_y, into) -> how many other shapes are in
 * the way of that box. It puts them at the start of `into`, in the order of id. */
static int l_list_in_way(lua_State *L)
{
    World *world = check_world(L, 1);
    Vec start = check_vec(L, 3, "x", "y");
    double w = check_size(L, 5, "w"), h = check_size(L, 6, "h");
    Box way = way_of(shape_rect(start.x, start.y, w, h), check_vec(L, 7, "goalX", "goalY"));
    luaL_checktype(L, 9, LUA_TTABLE);
    BodyList *near = find_near(L, world, way);
    keep_in_way(near, test_body(L, 2), way);
    bodies_sort(near);
    push_shape_table(L, 1);
    for (size_t i = 0; i < near->count; i++) {
        push_slot(L, -1, near->items[i]->slot);
        lua_rawseti(L, 9, (lua_Integer)i + 1);
    }
    lua_pushinteger(L, (lua_Integer)near->count);
    return finish(L, world, 1);
}

void register_bump(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"go_if_clear", l_go_if_clear}, {"list_in_way", l_list_in_way}, {NULL, NULL}};
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    lua_setfield(L, LUA_REGISTRYINDEX, "graze.bump");
}
