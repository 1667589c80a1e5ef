/* host.clock: the time, and waiting. */
#include <lauxlib.h>

#include "host/vm/watchdog.h"
#include "platform/os.h"

static int l_now(lua_State *L)
{
    lua_pushnumber(L, os_seconds());
    return 1;
}

static int l_worked(lua_State *L)
{
    lua_pushnumber(L, watchdog_clock());
    return 1;
}

/* main.c does the waiting. */
static int l_sleep(lua_State *L)
{
    luaL_checknumber(L, 1);
    lua_settop(L, 1);
    return lua_yield(L, 1);
}

int luaopen_host_clock(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"now", l_now}, {"worked", l_worked}, {"sleep", l_sleep}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
