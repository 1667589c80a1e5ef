/* world:walk, and its options. */
#include "bind/args.h"
#include "bind/spelling.h"
#include "bind/world/movement.h"
#include "geom/trig.h"

#include <string.h>

enum { OPTIONS_INDEX = 5 };

static const WalkOptions default_options = {.max_slope = 50 * PI / 180, .snap = -1};

static void raise_bad_option(lua_State *L, const char *complaint)
{
    luaL_argerror(L, OPTIONS_INDEX, complaint);
}

static double check_distance(lua_State *L, const char *name)
{
    double value;
    if (!read_number(L, -1, 0, &value))
        raise_bad_option(L, push_number_complaint(L, lua_gettop(L), name));
    return value;
}

static double check_slope(lua_State *L)
{
    double slope = check_distance(L, "max_slope");
    if (slope > PI / 2)
        raise_bad_option(L, lua_pushfstring(L, "max_slope is in radians, from 0 to pi / 2, got %s",
                                            push_number_text(L, slope)));
    return slope;
}

static void raise_unknown_option(lua_State *L, const char *name)
{
    static const char *const names[] = {"max_slope", "step_height", "snap", "drop", NULL};
    const char *guess = closest_name(name, names);
    const char *hint = guess ? lua_pushfstring(L, "did you mean '%s'?", guess)
                             : "the options are max_slope, step_height, snap and drop";
    raise_bad_option(L, lua_pushfstring(L, "walk has no option '%s'; %s", name, hint));
}

static bool check_drop(lua_State *L)
{
    if (!lua_isboolean(L, -1))
        raise_bad_option(
            L, lua_pushfstring(L, "drop must be true or false, got %s", luaL_typename(L, -1)));
    return lua_toboolean(L, -1);
}

static double check_snap(lua_State *L)
{
    if (lua_isboolean(L, -1))
        return lua_toboolean(L, -1) ? default_options.snap : 0;
    return check_distance(L, "snap");
}

/* The key and the value are on top of the stack. */
static void read_option(lua_State *L, WalkOptions *options)
{
    const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    if (strcmp(name, "max_slope") == 0)
        options->max_slope = check_slope(L);
    else if (strcmp(name, "step_height") == 0)
        options->step_height = check_distance(L, name);
    else if (strcmp(name, "snap") == 0)
        options->snap = check_snap(L);
    else if (strcmp(name, "drop") == 0)
        options->drop = check_drop(L);
    else
        raise_unknown_option(L, luaL_tolstring(L, -2, NULL));
}

static WalkOptions check_options(lua_State *L)
{
    WalkOptions options = default_options;
    lua_settop(L, OPTIONS_INDEX);
    if (lua_isnil(L, OPTIONS_INDEX))
        return options;
    luaL_checktype(L, OPTIONS_INDEX, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, OPTIONS_INDEX); lua_pop(L, 1))
        read_option(L, &options);
    return options;
}

static void push_body_or_nil(lua_State *L, const Body *body)
{
    if (body)
        push_body(L, 1, body);
    else
        lua_pushnil(L);
}

/* world:walk(shape, dx, dy[, options]) -> { x, y, grounded, ground, nx, ny, wall, ceiling } */
int l_walk(lua_State *L)
{
    static const char *const fields[] = {"x",    "y",       "grounded", "ground",
                                         "wall", "ceiling", "nx",       "ny"};
    World *world = check_world(L, 1);
    Body *body = check_member(L, 2, world);
    Vec delta = check_delta(L, 3, body);
    WalkOptions options = check_options(L);
    GroundState state;
    if (!world_walk(world, body, delta, &options, &state))
        return raise_no_memory(L);
    push_vec(L, shape_position(&body->shape));
    lua_pushboolean(L, state.ground != NULL);
    push_body_or_nil(L, state.ground);
    push_body_or_nil(L, state.wall);
    push_body_or_nil(L, state.ceiling);
    if (state.ground)
        push_vec(L, state.ground_normal);
    int count = lua_gettop(L) - OPTIONS_INDEX;
    lua_createtable(L, 0, count);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, OPTIONS_INDEX + 1 + i);
        lua_setfield(L, -2, fields[i]);
    }
    return finish(L, world, 1);
}
