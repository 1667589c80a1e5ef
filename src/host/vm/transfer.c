#include "host/vm/transfer.h"

#include <lauxlib.h>

enum { MAX_DEPTH = 12 };

static void transfer(lua_State *from, int index, lua_State *to, int depth);

static void transfer_table(lua_State *from, int index, lua_State *to, int depth)
{
    lua_newtable(to);
    lua_pushnil(from);
    while (lua_next(from, index)) {
        transfer(from, lua_gettop(from) - 1, to, depth + 1);
        transfer(from, lua_gettop(from), to, depth + 1);
        if (lua_isnil(to, -2))
            lua_pop(to, 2);
        else
            lua_rawset(to, -3);
        lua_pop(from, 1);
    }
}

static void transfer(lua_State *from, int index, lua_State *to, int depth)
{
    luaL_checkstack(to, 3, NULL);
    int type = lua_type(from, index);
    if (type == LUA_TBOOLEAN) {
        lua_pushboolean(to, lua_toboolean(from, index));
    } else if (lua_isinteger(from, index)) {
        lua_pushinteger(to, lua_tointeger(from, index));
    } else if (type == LUA_TNUMBER) {
        lua_pushnumber(to, lua_tonumber(from, index));
    } else if (type == LUA_TSTRING) {
        size_t length = 0;
        const char *text = lua_tolstring(from, index, &length);
        lua_pushlstring(to, text, length);
    } else if (type == LUA_TTABLE && depth < MAX_DEPTH && lua_checkstack(from, 2)) {
        transfer_table(from, index, to, depth);
    } else {
        lua_pushnil(to);
    }
}

int transfer_values(lua_State *from, int first, lua_State *to)
{
    int last = lua_gettop(from);
    for (int index = first; index <= last; index++)
        transfer(from, index, to, 0);
    return last - first + 1;
}
