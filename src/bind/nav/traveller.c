#include "bind/nav/traveller.h"

#include "bind/nav/refusals.h"
#include "bind/spelling.h"

static void raise_bad_option(lua_State *L, int index, const char *rule)
{
    luaL_argerror(L, index, lua_pushfstring(L, "%s, got %s", rule, luaL_typename(L, -1)));
}

static const char *const *option_names(bool for_path)
{
    static const char *const names[] = {"snap", "radius", "mask", "ignore", "filter", NULL};
    return names + !for_path;
}

static void raise_no_option(lua_State *L, int index, bool for_path)
{
    const char *key = luaL_tolstring(L, -2, NULL),
               *meant = closest_name(key, option_names(for_path));
    const char *hint = meant      ? lua_pushfstring(L, "did you mean '%s'?", meant)
                       : for_path ? "its options are radius, mask, ignore, filter and snap"
                                  : "its options are radius, mask, ignore and filter";
    luaL_argerror(
        L, index,
        lua_pushfstring(L, "a %s has no option '%s'; %s", for_path ? "path" : "field", key, hint));
}

/* Pops a value into the table at `kept`, which is nil until it is needed. */
static void keep_option(lua_State *L, int kept, const char *name)
{
    if (lua_isnil(L, kept)) {
        lua_newtable(L);
        lua_replace(L, kept);
    }
    lua_setfield(L, kept, name);
}

/* Keeps a copy of the shapes on top of the stack. */
static void keep_ignored(lua_State *L, int index, int kept)
{
    int value = lua_gettop(L);
    bool is_list = lua_istable(L, value);
    lua_Integer length = is_list ? (lua_Integer)lua_rawlen(L, value) : 1;
    if (length == 0 && (lua_pushnil(L), lua_next(L, value)))
        luaL_argerror(L, index,
                      "ignore must be a shape or a list of shapes, got a table with keys");
    lua_newtable(L);
    for (lua_Integer i = 1; i <= length; i++) {
        if (is_list)
            lua_rawgeti(L, value, i);
        else
            lua_pushvalue(L, value);
        if (!test_body(L, -1))
            raise_bad_option(L, index, "ignore must be a shape or a list of shapes");
        lua_rawseti(L, -2, i);
    }
    keep_option(L, kept, "ignore");
}

static void keep_filter(lua_State *L, int index, int kept)
{
    if (!lua_isfunction(L, -1))
        raise_bad_option(L, index, "filter must be a function");
    lua_pushvalue(L, -1);
    keep_option(L, kept, "filter");
}

static void read_options(lua_State *L, int index, bool for_path, TravelOptions *options)
{
    int kept = lua_gettop(L);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        if (strcmp(key, "radius") == 0) {
            if (!read_number(L, -1, 0, &options->radius))
                luaL_argerror(L, index, push_number_complaint(L, lua_gettop(L), "radius"));
        } else if (strcmp(key, "mask") == 0) {
            options->mask = check_mask_field(L, lua_gettop(L));
        } else if (strcmp(key, "ignore") == 0) {
            if (lua_toboolean(L, -1))
                keep_ignored(L, index, kept);
        } else if (strcmp(key, "filter") == 0) {
            if (lua_toboolean(L, -1))
                keep_filter(L, index, kept);
        } else if (for_path && strcmp(key, "snap") == 0) {
            if (!lua_isboolean(L, -1))
                raise_bad_option(L, index, "snap must be true or false");
            options->snap = lua_toboolean(L, -1);
        } else {
            raise_no_option(L, index, for_path);
        }
    }
}

TravelOptions check_travel_options(lua_State *L, int index, bool for_path)
{
    TravelOptions options = {0};
    int type = lua_type(L, index);
    luaL_argexpected(L, type == LUA_TNIL || type == LUA_TSTRING || type == LUA_TTABLE, index,
                     "a mask or options, such as { radius = 8 },");
    bool is_mask = type != LUA_TTABLE || is_layer_list(L, index, option_names(for_path));
    lua_pushnil(L);
    if (is_mask)
        options.mask = check_mask_field(L, index);
    else
        read_options(L, index, for_path, &options);
    lua_replace(L, index);
    return options;
}

Traveller traveller_of(lua_State *L, int index, const World *world, TravelOptions options,
                       QueryArguments *query)
{
    check_query_options(L, index, world, OPTIONS_FIRST, query);
    query->options.mask = options.mask;
    return (Traveller){options.radius, {.options = query->options}};
}

void ask_about_obstacles(lua_State *L, int world_index, const QueryArguments *query,
                         Traveller *traveller)
{
    lua_newtable(L);
    World *world = check_world(L, world_index);
    if (!list_obstacles(world, &traveller->selection, &object_of_world(world)->scratch.bodies))
        raise_no_memory(L);
    ask_filter(L, world_index, query);
    take_refusals(L, &traveller->selection);
}
