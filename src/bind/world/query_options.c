#include "bind/world/query_options.h"

#include "base/sort.h"
#include "bind/spelling.h"

enum { OPTION_MASK, OPTION_IGNORE, OPTION_FILTER, OPTION_SOLID, OPTION_MARGIN, OPTION_COUNT };

static const char *const option_names[] = {"mask", "ignore", "filter", "solid", "margin", NULL};

static int option_of_key(lua_State *L, int index)
{
    const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
    for (int option = 0; option < OPTION_COUNT; option++) {
        if (strcmp(key, option_names[option]) == 0)
            return option;
    }
    key = luaL_tolstring(L, -2, NULL);
    const char *meant = closest_name(key, option_names);
    const char *hint =
        meant ? lua_pushfstring(L, "did you mean '%s'?", meant)
              : "give a list of layer names, or mask, ignore, filter, solid and margin";
    return luaL_argerror(L, index, lua_pushfstring(L, "a query has no option '%s'; %s", key, hint));
}

static void raise_bad_type(lua_State *L, int index, int value_index, const char *rule)
{
    luaL_argerror(L, index, lua_pushfstring(L, "%s, got %s", rule, luaL_typename(L, value_index)));
}

static void read_ignored(lua_State *L, int index, int value, const World *world,
                         QueryArguments *out)
{
    bool is_list = lua_istable(L, value);
    size_t length = is_list ? lua_rawlen(L, value) : 1, count = 0;
    if (length == 0 && (lua_pushnil(L), lua_next(L, value)))
        luaL_argerror(L, index,
                      "ignore must be a shape or a list of shapes, got a table with keys");
    uint64_t *ids = out->ids;
    if (2 * length > sizeof out->ids / sizeof *ids)
        ids = lua_newuserdatauv(L, 2 * length * sizeof *ids, 0);
    for (size_t i = 1; i <= length; i++) {
        if (is_list)
            lua_rawgeti(L, value, (lua_Integer)i);
        else
            lua_pushvalue(L, value);
        const Body *body = test_body(L, -1);
        if (!body)
            raise_bad_type(L, index, -1, "ignore must be a shape or a list of shapes");
        else if (body->world == world)
            ids[count++] = body->id;
        lua_pop(L, 1);
    }
    sort_keys(ids, ids + length, count);
    out->options.ignored = ids;
    out->options.ignored_count = count;
}

static void refuse_option_in_list(lua_State *L, int index, const char *key,
                                  const char *const *options)
{
    for (; *options; options++) {
        if (strcmp(key, *options) == 0)
            luaL_argerror(
                L, index,
                lua_pushfstring(
                    L, "a list of layers cannot also have '%s'; give the layers as mask = { ... }",
                    key));
    }
}

bool is_layer_list(lua_State *L, int index, const char *const *options)
{
    lua_Integer length = (lua_Integer)lua_rawlen(L, index);
    if (length == 0)
        return false;
    /* Names come after the last entry of a list. */
    for (lua_pushinteger(L, length); lua_next(L, index); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING)
            refuse_option_in_list(L, index, lua_tostring(L, -2), options);
    }
    return true;
}

/* Leaves each option on the stack, from `first` on. */
static void spread_options(lua_State *L, int index, int first)
{
    luaL_checkstack(L, OPTION_COUNT + LUA_MINSTACK, NULL);
    lua_settop(L, first + OPTION_COUNT);
    while (lua_next(L, index))
        lua_replace(L, first + option_of_key(L, index));
}

static bool was_mask(lua_State *L, int index)
{
    if (lua_rawlen(L, index) > 0)
        return true;
    lua_pushnil(L);
    if (!lua_next(L, index))
        return true;
    lua_pop(L, 2);
    return false;
}

void check_query_table(lua_State *L, int index, const World *world, TableRule rule,
                       QueryArguments *out)
{
    if (rule == MASK_FIRST ? was_mask(L, index) : is_layer_list(L, index, option_names)) {
        out->options.mask = opt_query_mask(L, index, &out->mask);
        return;
    }
    int first = lua_gettop(L) + 1;
    spread_options(L, index, first);
    if (lua_toboolean(L, first + OPTION_IGNORE))
        read_ignored(L, index, first + OPTION_IGNORE, world, out);
    if (lua_isfunction(L, first + OPTION_FILTER))
        out->filter_index = first + OPTION_FILTER;
    else if (lua_toboolean(L, first + OPTION_FILTER))
        raise_bad_type(L, index, first + OPTION_FILTER, "filter must be a function");
    if (!lua_isnil(L, first + OPTION_SOLID) && !lua_isboolean(L, first + OPTION_SOLID))
        raise_bad_type(L, index, first + OPTION_SOLID, "solid must be true or false");
    out->options.solid = lua_toboolean(L, first + OPTION_SOLID);
    if (!lua_isnil(L, first + OPTION_MARGIN) &&
        !read_number(L, first + OPTION_MARGIN, 0, &out->options.margin))
        luaL_argerror(L, index, push_number_complaint(L, first + OPTION_MARGIN, "margin"));
    lua_copy(L, first + OPTION_MASK, index); /* so that a complaint names the right argument */
    out->options.mask = opt_query_mask(L, index, &out->mask);
}

bool passes_filter(lua_State *L, const QueryArguments *query)
{
    if (!query->filter_index)
        return true;
    lua_pushvalue(L, query->filter_index);
    lua_pushvalue(L, -2);
    lua_call(L, 1, 1);
    bool passes = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return passes;
}
