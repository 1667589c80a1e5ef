/* host.json: reads a JSON document into Lua values, with jansson. */
#include <jansson.h>
#include <lauxlib.h>
#include <stdbool.h>

#include "host/vm/watchdog.h"

enum { MAX_DEPTH = 100 };

static bool push_value(lua_State *L, json_t *value, int depth);

static bool push_array(lua_State *L, json_t *array, int depth)
{
    size_t count = json_array_size(array);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        if (!push_value(L, json_array_get(array, i), depth + 1))
            return false;
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return true;
}

static bool push_object(lua_State *L, json_t *object, int depth)
{
    lua_createtable(L, 0, (int)json_object_size(object));
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *member = json_object_iter_value(at);
        if (json_is_null(member))
            continue;
        if (!push_value(L, member, depth + 1))
            return false;
        lua_setfield(L, -2, json_object_iter_key(at));
    }
    return true;
}

/* False if the value is nested too deeply. */
static bool push_value(lua_State *L, json_t *value, int depth)
{
    if (depth > MAX_DEPTH)
        return false;
    if (json_is_array(value))
        return push_array(L, value, depth);
    if (json_is_object(value))
        return push_object(L, value, depth);
    if (json_is_integer(value))
        lua_pushinteger(L, json_integer_value(value));
    else if (json_is_real(value))
        lua_pushnumber(L, json_real_value(value));
    else if (json_is_string(value))
        lua_pushlstring(L, json_string_value(value), json_string_length(value));
    else
        lua_pushboolean(L, json_is_true(value));
    return true;
}

/* (document) -> value | nil */
static int convert(lua_State *L)
{
    luaL_checkstack(L, MAX_DEPTH + LUA_MINSTACK, NULL);
    if (!push_value(L, lua_touserdata(L, 1), 0))
        lua_pushnil(L);
    return 1;
}

static int push_failure(lua_State *L, const char *message, int line)
{
    lua_pushnil(L);
    lua_pushstring(L, message);
    lua_pushinteger(L, line);
    return 3;
}

/* json.parse(text) -> value | nil, message, line */
static int l_parse(lua_State *L)
{
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    json_error_t error;
    int status = LUA_OK;

    watchdog_hold();
    json_t *document = json_loadb(text, length, 0, &error);
    bool parsed = document != NULL;
    if (parsed) {
        /* Protected, so that the document is freed when Lua runs out of memory. */
        lua_pushcfunction(L, convert);
        lua_pushlightuserdata(L, document);
        status = lua_pcall(L, 1, 1, 0);
        json_decref(document);
    }
    watchdog_release();

    if (status != LUA_OK)
        return lua_error(L);
    if (!parsed) {
        bool cut_off = json_error_code(&error) == json_error_premature_end_of_input ||
                       ((size_t)error.position >= length && text[length - (length > 0)] != '}');
        return push_failure(L, cut_off ? "the file is cut off" : error.text, error.line);
    }
    return lua_isnil(L, -1) ? push_failure(L, "values are nested more than 100 deep", 1) : 1;
}

int luaopen_host_json(lua_State *L)
{
    static const luaL_Reg functions[] = {{"parse", l_parse}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
