#include "bind/luajit.h"

#ifdef LUAJIT_VERSION
#include <stdarg.h>
#include <stdio.h>

/* The registry key of the environment that userdata share until they are given a value. */
static const char no_values = 0;

void *lua_newuserdatauv(lua_State *L, size_t size, int slots)
{
    void *memory = lua_newuserdata(L, size);
    if (slots == 0)
        return memory;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &no_values) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &no_values);
    }
    lua_setfenv(L, -2);
    return memory;
}

void lua_setiuservalue(lua_State *L, int index, int slot)
{
    index = lua_absindex(L, index);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &no_values);
    lua_getfenv(L, index);
    if (lua_rawequal(L, -1, -2)) {
        lua_pop(L, 1);
        lua_createtable(L, slot, 0);
        lua_pushvalue(L, -1);
        lua_setfenv(L, index);
    }
    lua_pushvalue(L, -3);
    lua_rawseti(L, -2, slot);
    lua_pop(L, 3);
}

const char *luaL_tolstring(lua_State *L, int index, size_t *length)
{
    index = lua_absindex(L, index);
    lua_getglobal(L, "tostring");
    lua_pushvalue(L, index);
    lua_call(L, 1, 1);
    return luaL_checklstring(L, -1, length);
}

lua_Integer luaL_len(lua_State *L, int index)
{
    if (!luaL_callmeta(L, index, "__len"))
        return (lua_Integer)lua_objlen(L, index);
    if (!lua_isinteger(L, -1))
        luaL_error(L, "object length is not an integer");
    lua_Integer length = lua_tointeger(L, -1);
    lua_pop(L, 1);
    return length;
}

int luaL_typeerror(lua_State *L, int index, const char *wanted)
{
    const char *got = luaL_typename(L, index);
    if (luaL_getmetafield(L, index, "__name") && lua_type(L, -1) == LUA_TSTRING)
        got = lua_tostring(L, -1);
    return luaL_argerror(L, index, lua_pushfstring(L, "%s expected, got %s", wanted, got));
}

/* LuaJIT would make a new closure each time. */
void luajit_pushcfunction(lua_State *L, lua_CFunction function)
{
    const void *key = (const void *)(size_t)function;
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) != LUA_TNIL)
        return;
    lua_pop(L, 1);
    lua_pushcclosure(L, function, 0);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

#undef luaL_newmetatable

int luajit_newmetatable(lua_State *L, const char *name)
{
    int is_new = luaL_newmetatable(L, name);
    lua_pushstring(L, name);
    lua_setfield(L, -2, "__name");
    return is_new;
}

/* LuaJIT's own knows no %I. */
const char *luajit_pushfstring(lua_State *L, const char *format, ...)
{
    format = luaL_gsub(L, format, "%I", "%td");
    va_list measured, written;
    va_start(measured, format);
    va_copy(written, measured);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    va_end(measured);
    char *text = lua_newuserdata(L, size);
    (void)vsnprintf(text, size, format, written);
    va_end(written);
    lua_pushstring(L, text);
    lua_replace(L, -3);
    lua_pop(L, 1);
    return lua_tostring(L, -1);
}
#endif
