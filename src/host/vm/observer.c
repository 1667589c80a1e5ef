#include "host/vm/observer.h"

#include <lauxlib.h>

enum { ORIGINAL = 1, OBSERVER = 2 };

static int finish(lua_State *L, int status, lua_KContext arguments)
{
    (void)status;
    if (lua_gettop(L) > arguments && lua_toboolean(L, (int)arguments + 1))
        return lua_gettop(L) - (int)arguments - 1;
    lua_settop(L, (int)arguments);
    return lua_tocfunction(L, lua_upvalueindex(ORIGINAL))(L);
}

static int l_observed(lua_State *L)
{
    int arguments = lua_gettop(L);
    if (lua_isnil(L, lua_upvalueindex(OBSERVER)))
        return finish(L, LUA_OK, arguments);
    luaL_checkstack(L, arguments + 1, NULL);
    lua_pushvalue(L, lua_upvalueindex(OBSERVER));
    for (int index = 1; index <= arguments; index++)
        lua_pushvalue(L, index);
    lua_callk(L, arguments, LUA_MULTRET, arguments, finish);
    return finish(L, LUA_OK, arguments);
}

void observer_wrap(lua_State *L)
{
    int original = lua_gettop(L) - 1;
    int upvalues = 0;
    while (lua_getupvalue(L, original, upvalues + 1))
        upvalues++;
    lua_pushcclosure(L, l_observed, OBSERVER_UPVALUES + upvalues);
}

int l_observe(lua_State *L)
{
    luaL_argexpected(L, lua_iscfunction(L, 1), 1, "C function");
    lua_settop(L, 2);
    if (lua_tocfunction(L, 1) == l_observed)
        lua_setupvalue(L, 1, OBSERVER);
    else
        observer_wrap(L);
    return 1;
}
