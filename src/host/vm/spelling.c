/* host.spelling: the core's edit distance, for the runtime's own suggestions. */
#include "bind/spelling.h"

#include <lauxlib.h>

static int l_edit_distance(lua_State *L)
{
    const char *a = luaL_checkstring(L, 1);
    lua_pushinteger(L, edit_distance(a, luaL_checkstring(L, 2)));
    return 1;
}

int luaopen_host_spelling(lua_State *L)
{
    static const luaL_Reg functions[] = {{"edit_distance", l_edit_distance}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
