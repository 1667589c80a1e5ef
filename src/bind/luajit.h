/* The parts of Lua 5.4's API that the bindings use and LuaJIT lacks.
 */
#ifndef GRAZE_BIND_LUAJIT_H
#define GRAZE_BIND_LUAJIT_H

#include <lauxlib.h>
#include <lua.h>
#include <stdint.h>

#if LUA_VERSION_NUM == 504
/* The bits of a hash that a Lua number keeps. */
#define INTEGER_BITS UINT64_MAX
#else
#define INTEGER_BITS (UINT64_MAX >> 11)

#include <luajit.h> /* no other version will do */

#include <math.h>

typedef size_t lua_Unsigned;

static inline int lua_absindex(lua_State *L, int index)
{
    return index > 0 || index <= LUA_REGISTRYINDEX ? index : lua_gettop(L) + index + 1;
}

/* There are no integers: a whole number that a double holds exactly stands for one. */
static inline int lua_isinteger(lua_State *L, int index)
{
    double value = lua_tonumber(L, index);
    return lua_type(L, index) == LUA_TNUMBER && fabs(value) <= 0x1p53 && value == floor(value) &&
           !(value == 0 && signbit(value));
}

static inline lua_Integer luajit_tointeger(lua_State *L, int index)
{
    double value = lua_tonumber(L, index);
    return fabs(value) <= 0x1p53 && value == (double)(lua_Integer)value ? (lua_Integer)value : 0;
}

static inline int lua_rawgetp(lua_State *L, int index, const void *key)
{
    index = lua_absindex(L, index);
    lua_pushlightuserdata(L, (void *)key);
    lua_rawget(L, index);
    return lua_type(L, -1);
}

static inline void lua_rawsetp(lua_State *L, int index, const void *key)
{
    index = lua_absindex(L, index);
    lua_pushlightuserdata(L, (void *)key);
    lua_insert(L, -2);
    lua_rawset(L, index);
}

static inline int lua_geti(lua_State *L, int index, lua_Integer place)
{
    index = lua_absindex(L, index);
    lua_pushinteger(L, place);
    lua_gettable(L, index);
    return lua_type(L, -1);
}

/* These give the type of what they pushed, or the text. */
#define TYPED(name, parameters, ...)                                                               \
    static inline int luajit_##name parameters                                                     \
    {                                                                                              \
        lua_##name(L, __VA_ARGS__);                                                                \
        return lua_type(L, -1);                                                                    \
    }
TYPED(rawget, (lua_State * L, int index), index)
TYPED(getfield, (lua_State * L, int index, const char *key), index, key)
TYPED(rawgeti, (lua_State * L, int index, lua_Integer place), index,
      place == (int)place ? (int)place : -1)
#undef TYPED

static inline const char *luajit_pushstring(lua_State *L, const char *text)
{
    lua_pushstring(L, text);
    return lua_tostring(L, -1);
}

static inline const char *luajit_pushlstring(lua_State *L, const char *text, size_t length)
{
    lua_pushlstring(L, text, length);
    return lua_tostring(L, -1);
}

/* User values are entries of the userdata's environment. */
static inline int lua_getiuservalue(lua_State *L, int index, int slot)
{
    lua_getfenv(L, index);
    lua_rawgeti(L, -1, slot);
    lua_replace(L, -2);
    return lua_type(L, -1);
}

void *lua_newuserdatauv(lua_State *L, size_t size, int slots);
void lua_setiuservalue(lua_State *L, int index, int slot);
const char *luaL_tolstring(lua_State *L, int index, size_t *length);
lua_Integer luaL_len(lua_State *L, int index);
int luaL_typeerror(lua_State *L, int index, const char *wanted);
void luajit_pushcfunction(lua_State *L, lua_CFunction function);
int luajit_newmetatable(lua_State *L, const char *name);
const char *luajit_pushfstring(lua_State *L, const char *format, ...);

#undef lua_pushcfunction
#define lua_pushcfunction luajit_pushcfunction
#undef lua_pushliteral
#define lua_pushliteral luajit_pushstring
#define lua_pushstring luajit_pushstring
#define lua_pushlstring luajit_pushlstring
#define lua_pushfstring luajit_pushfstring
#define lua_rawget luajit_rawget
#define lua_rawgeti luajit_rawgeti
#define lua_getfield luajit_getfield
#define lua_tointeger luajit_tointeger
#define lua_rawlen lua_objlen
#define luaL_newmetatable luajit_newmetatable
#define luaL_checkversion(L) (void)(L)
#define luaL_error(L, ...) (luaL_error)(L, "%s", luajit_pushfstring(L, __VA_ARGS__))
#define luaL_argexpected(L, holds, index, wanted)                                                  \
    (void)((holds) || luaL_typeerror(L, index, wanted))
#define LUAJIT_GC(L, what, amount, ...) (lua_gc)(L, what, amount)
#define lua_gc(...) LUAJIT_GC(__VA_ARGS__, 0, 0)

#endif
#endif
