#include "bind/world/movement_walk.h"

#include "bind/args.h"
#include "bind/shape/layers.h"
#include "bind/spelling.h"
#include "bind/world/movement_filter.h"
#include "geom/trig.h"
#include "step/solver/joint_strain.h"

#include <string.h>

enum { OPTIONS_INDEX = 5, PUSH_INDEX, FILTER_INDEX };

static const WalkOptions default_options = {.max_slope = 50 * PI / 180, .snap = -1};

typedef struct {
    WalkOptions options;
    GroundState state;
} Walk;

static void raise_bad_option(lua_State *L, const char *complaint)
{
    luaL_argerror(L, OPTIONS_INDEX, complaint);
}

static void raise_bad_type(lua_State *L, const char *rule)
{
    raise_bad_option(L, lua_pushfstring(L, "%s, got %s", rule, luaL_typename(L, -1)));
}

static double check_number(lua_State *L, const char *name, double least)
{
    double value;
    if (!read_number(L, -1, least, &value))
        raise_bad_option(L, push_number_complaint(L, lua_gettop(L), name));
    return value;
}

static double check_slope(lua_State *L)
{
    double slope = check_number(L, "max_slope", 0);
    if (slope > PI / 2)
        raise_bad_option(L, lua_pushfstring(L, "max_slope is in radians, from 0 to pi / 2, got %s",
                                            push_number_text(L, slope)));
    return slope;
}

static bool check_drop(lua_State *L)
{
    if (!lua_isboolean(L, -1))
        raise_bad_type(L, "drop must be true or false");
    return lua_toboolean(L, -1);
}

static double check_snap(lua_State *L)
{
    if (lua_isboolean(L, -1))
        return lua_toboolean(L, -1) ? default_options.snap : 0;
    return check_number(L, "snap", 0);
}

static double check_part_of_up(lua_State *L, int place, const char *key, const char *name)
{
    if (lua_rawgeti(L, -1, place) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushstring(L, key);
        lua_rawget(L, -2);
    }
    double value = check_number(L, name, -SHAPE_LIMIT);
    lua_pop(L, 1);
    return value;
}

static Vec check_up(lua_State *L)
{
    if (!lua_istable(L, -1))
        raise_bad_type(L, "up must be a direction such as { 0, -1 }");
    double x = check_part_of_up(L, 1, "x", "up's x");
    Vec up = {x, check_part_of_up(L, 2, "y", "up's y")};
    if (vec_is_zero(up))
        raise_bad_option(L, "up must be a direction, got { 0, 0 }");
    return vec_unit(up);
}

static void keep_option(lua_State *L, int index, bool is_good, const char *rule)
{
    if (!is_good && (!lua_isboolean(L, -1) || lua_toboolean(L, -1)))
        raise_bad_type(L, rule);
    lua_copy(L, -1, index);
}

static void raise_unknown_option(lua_State *L, const char *name)
{
    static const char *const names[] = {"max_slope", "step_height", "snap",   "drop", "corner",
                                        "push",      "up",          "filter", NULL};
    const char *guess = closest_name(name, names);
    const char *hint =
        guess ? lua_pushfstring(L, "did you mean '%s'?", guess)
              : "the options are max_slope, step_height, snap, drop, corner, push, up and filter";
    raise_bad_option(L, lua_pushfstring(L, "walk has no option '%s'; %s", name, hint));
}

/* The key and the value are on top of the stack. */
static void read_option(lua_State *L, WalkOptions *options)
{
    const char *name = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    if (strcmp(name, "step_height") == 0)
        options->step_height = check_number(L, name, 0);
    else if (strcmp(name, "drop") == 0)
        options->drop = check_drop(L);
    else if (strcmp(name, "max_slope") == 0)
        options->max_slope = check_slope(L);
    else if (strcmp(name, "snap") == 0)
        options->snap = check_snap(L);
    else if (strcmp(name, "corner") == 0)
        options->corner = check_number(L, name, 0);
    else if (strcmp(name, "up") == 0)
        options->up = check_up(L);
    else if (strcmp(name, "push") == 0)
        keep_option(L, PUSH_INDEX, lua_type(L, -1) == LUA_TSTRING || lua_istable(L, -1),
                    "push must be a layer or a list of layers");
    else if (strcmp(name, "filter") == 0)
        keep_option(L, FILTER_INDEX, lua_isfunction(L, -1), "filter must be a function");
    else
        raise_unknown_option(L, luaL_tolstring(L, -2, NULL));
}

/* Leaves `push` and `filter` on the stack. */
static WalkOptions check_options(lua_State *L, MaskBuffer *buffer)
{
    WalkOptions options = default_options;
    lua_settop(L, OPTIONS_INDEX);
    lua_settop(L, FILTER_INDEX);
    if (lua_isnil(L, OPTIONS_INDEX))
        return options;
    luaL_checktype(L, OPTIONS_INDEX, LUA_TTABLE);
    for (lua_pushnil(L); lua_next(L, OPTIONS_INDEX); lua_pop(L, 1))
        read_option(L, &options);
    if (lua_toboolean(L, PUSH_INDEX)) {
        lua_copy(L, PUSH_INDEX, OPTIONS_INDEX); /* so that a complaint names the right argument */
        options.push_layers = opt_query_mask(L, OPTIONS_INDEX, buffer);
        options.strain = joint_strain;
    }
    return options;
}

static bool make_walk(World *world, Body *body, Vec delta, const FilterResults *filter,
                      void *context)
{
    Walk *walk = context;
    walk->options.filter = filter;
    return world_walk(world, body, delta, &walk->options, &walk->state);
}

/* Making a table may run finalizers, which may use the world, so the values go on the stack first.
 */
static void push_ground_state(lua_State *L, const Body *body, const GroundState *state)
{
    const char *names[9] = {"x", "y", "grounded"};
    int count = 3;
    push_vec(L, body_position(body));
    lua_pushboolean(L, state->ground != NULL);
    static const char *const body_names[] = {"ground", "wall", "ceiling", "pushed"};
    const Body *bodies[] = {state->ground, state->wall, state->ceiling, state->pushed};
    for (int i = 0; i < 4; i++) {
        if (bodies[i]) {
            names[count++] = body_names[i];
            push_body(L, 1, bodies[i]);
        }
    }
    if (state->ground) {
        names[count++] = "nx";
        names[count++] = "ny";
        push_vec(L, state->ground_normal);
    }
    lua_createtable(L, 0, count);
    lua_insert(L, -1 - count);
    while (count-- > 0)
        lua_setfield(L, -2 - count, names[count]);
}

/* world:walk(shape, dx, dy[, options]) -> { x, y, grounded, ground, nx, ny, wall, ... } */
int l_walk(lua_State *L)
{
    World *world = check_world(L, 1);
    Body *body = check_mover(L, world);
    Vec delta = check_delta(L, 3, body);
    MaskBuffer buffer;
    Walk walk = {.options = check_options(L, &buffer)};
    if (lua_toboolean(L, FILTER_INDEX)) {
        if (!plan_with_filter(L, world, body, make_walk, &walk))
            walk.state = (GroundState){.ground = NULL};
    } else if (!make_walk(world, body, delta, NULL, &walk)) {
        return raise_no_memory(L);
    }
    push_ground_state(L, body, &walk.state);
    return finish(L, world, 1);
}
