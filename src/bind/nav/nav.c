#include "bind/nav/nav.h"

#include "bind/nav/field.h"
#include "bind/nav/refusals.h"
#include "bind/nav/traveller.h"
#include "geom/polygon.h"
#include "nav/path.h"

enum { PATHS_KEPT = 64 };

/* Fills the table on top of the stack. Setting entries runs no finalizer. */
static void fill_points(lua_State *L, const Points *points)
{
    for (size_t i = 0; i < points->count; i++) {
        push_vec(L, points->items[i]);
        lua_rawseti(L, -3, 2 * (lua_Integer)i + 2);
        lua_rawseti(L, -2, 2 * (lua_Integer)i + 1);
    }
}

/* Pushes the table for the overlay's copy of a path, or nil if it wants none. */
static void push_overlay_copy(lua_State *L)
{
    int top = lua_gettop(L);
    lua_getfield(L, LUA_REGISTRYINDEX, WORLD_INSPECTION);
    lua_getfield(L, -1, "paths");
    lua_pushvalue(L, 1);
    if (lua_rawget(L, -2) == LUA_TTABLE && lua_rawlen(L, -1) < PATHS_KEPT) {
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, (lua_Integer)lua_rawlen(L, -3) + 1);
    } else {
        lua_pushnil(L);
    }
    lua_replace(L, top + 1);
    lua_settop(L, top + 1);
}

/* world:path(x1, y1, x2, y2[, options]) -> {x1, y1, ...} | nil, reason */
static int l_path(lua_State *L)
{
    static const char *const reasons[] = {[PATH_START_BLOCKED] = "start blocked",
                                          [PATH_GOAL_BLOCKED] = "goal blocked",
                                          [PATH_NO_WAY] = "no way"};
    World *world = check_world(L, 1);
    Vec start = check_vec(L, 2, "x1", "y1"), goal = check_vec(L, 4, "x2", "y2");
    lua_settop(L, 6);
    TravelOptions options = check_travel_options(L, 6, true);
    QueryArguments query;
    Traveller traveller = traveller_of(L, 6, world, options, &query);
    if (query.filter_index)
        ask_about_obstacles(L, 1, &query, &traveller);
    lua_newtable(L);
    push_overlay_copy(L);
    check_not_collected(L, world);
    PathStatus status = world_path(world, &traveller, start, goal, options.snap);
    if (status == PATH_NO_MEMORY)
        return raise_no_memory(L);
    if (status != PATH_FOUND) {
        lua_pushnil(L);
        lua_pushstring(L, reasons[status]);
        return finish(L, world, 2);
    }
    if (lua_istable(L, -1))
        fill_points(L, &world_nav(world)->points);
    lua_pop(L, 1);
    fill_points(L, &world_nav(world)->points);
    return finish(L, world, 1);
}

/* Making the polygon may run finalizers. False means that one of them has looked too. */
static bool push_sight(lua_State *L, World *world, const SightScratch *scratch)
{
    uint64_t casts = scratch->casts;
    if (scratch->outline.count > POLYGON_MAX_POINTS)
        luaL_error(L, "what is visible has more than %d corners; use a smaller radius",
                   POLYGON_MAX_POINTS);
    int count = (int)scratch->outline.count;
    Vec *points = lua_newuserdatauv(L, (size_t)count * sizeof *points, 0);
    check_not_collected(L, world);
    if (scratch->casts != casts)
        return false;
    memcpy(points, scratch->outline.items, (size_t)count * sizeof *points);
    push_simple_polygon(L, points, count);
    return true;
}

/* world:visible(x, y, radius[, options]) -> Polygon | nil */
static int l_visible(lua_State *L)
{
    World *world = check_world(L, 1);
    Sight sight = {.eye = check_vec(L, 2, "x", "y"), .radius = check_size(L, 4, "radius")};
    luaL_argcheck(L, within_limit(vec_magnitude(sight.eye) + sight.radius), 4,
                  "the radius reaches beyond 1e15");
    lua_settop(L, 5);
    QueryArguments query;
    check_query_options(L, 5, world, OPTIONS_FIRST, &query);
    sight.selection.options = query.options;
    if (query.filter_index) {
        lua_newtable(L);
        check_not_collected(L, world);
        if (!sight_find_shapes(&sight, world, &object_of_world(world)->scratch.bodies))
            return raise_no_memory(L);
        ask_filter(L, 1, &query);
        take_refusals(L, &sight.selection);
    }
    check_not_collected(L, world);
    Nav *nav = world_nav(world);
    for (int top = lua_gettop(L);; lua_settop(L, top)) {
        if (!nav || !sight_outline(sight, world, &nav->sight))
            return raise_no_memory(L);
        if (nav->sight.outline.count == 0)
            return finish(L, world, push_nil(L));
        if (push_sight(L, world, &nav->sight))
            return finish(L, world, 1);
    }
}

static void add_weak_table(lua_State *L, const char *name)
{
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, name);
}

void register_nav(lua_State *L)
{
    static const luaL_Reg methods[] = {
        {"path", l_path}, {"flow", l_flow}, {"visible", l_visible}, {NULL, NULL}};
    luaL_setfuncs(L, methods, 0);
    register_field_type(L);
    lua_getfield(L, LUA_REGISTRYINDEX, WORLD_INSPECTION);
    add_weak_table(L, "fields");
    add_weak_table(L, "paths");
    lua_pop(L, 1);
}
