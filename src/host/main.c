/* Starts the shell: the Lua state that reads the command line and runs the game. */
#include "host/vm/boot.h"
#include "platform/os.h"

#include <lauxlib.h>
#include <stdio.h>

static int l_traceback(lua_State *L)
{
    luaL_traceback(L, L, lua_tostring(L, 1), 1);
    return 1;
}

/* (argv) -> exit status */
static int l_run(lua_State *L)
{
    char **arguments = lua_touserdata(L, 1);
    boot_state(L);
    boot_require(L, "runtime.cli.main");
    lua_newtable(L);
    for (int i = 0; arguments[i]; i++) {
        lua_pushstring(L, arguments[i]);
        lua_rawseti(L, -2, i);
    }
    lua_call(L, 1, 1);
    return 1;
}

int main(int argc, char **argv)
{
    (void)argc;
    os_start();
    lua_State *L = luaL_newstate();
    if (!L) {
        (void)fputs("graze: not enough memory\n", stderr);
        return 1;
    }
    lua_pushcfunction(L, l_traceback);
    lua_pushcfunction(L, l_run);
    lua_pushlightuserdata(L, argv);
    int status = 1;
    if (lua_pcall(L, 1, 1, 1) == LUA_OK)
        status = (int)lua_tointeger(L, -1);
    else
        (void)fprintf(stderr, "graze: internal error: %s\n", lua_tostring(L, -1));
    lua_close(L);
    os_finish();
    return status;
}
