/* host.clock: the time, and waiting. */
#include "host/vm/clock.h"

#include <lauxlib.h>
#include <time.h>

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static int l_now(lua_State *L)
{
    lua_pushnumber(L, clock_seconds());
    return 1;
}

static int l_sleep(lua_State *L)
{
    double seconds = luaL_checknumber(L, 1);
    if (seconds > 0) {
        time_t whole = (time_t)seconds;
        nanosleep(&(struct timespec){whole, (long)((seconds - (double)whole) * 1e9)}, NULL);
    }
    return 0;
}

int luaopen_host_clock(lua_State *L)
{
    static const luaL_Reg functions[] = {{"now", l_now}, {"sleep", l_sleep}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
