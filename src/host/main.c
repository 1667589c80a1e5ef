/* Starts the shell: the Lua state that reads the command line and runs the game. */
#include "host/vm/boot.h"
#include "platform/os.h"

#include <lauxlib.h>
#include <stdio.h>

/* A coroutine, which yields where it sleeps: a browser lets no program wait. */
static lua_State *shell;

static int finish(lua_State *L, int status, lua_KContext context)
{
    (void)L, (void)status, (void)context;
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
    lua_callk(L, 1, 1, 0, finish);
    return 1;
}

static double take_turn(void)
{
    int results = 0;
    int outcome = lua_resume(shell, NULL, lua_status(shell) == LUA_OK, &results);
    if (outcome == LUA_YIELD) {
        double wait = lua_tonumber(shell, -1);
        lua_pop(shell, results);
        return wait;
    }
    int status = outcome == LUA_OK ? (int)lua_tointeger(shell, -1) : 1;
    if (outcome != LUA_OK)
        (void)fprintf(stderr, "graze: internal error: %s\n", lua_tostring(shell, -1));
    lua_close(shell);
    os_exit(status);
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
    shell = lua_newthread(L);
    lua_pushcfunction(shell, l_run);
    lua_pushlightuserdata(shell, argv);
    os_main_loop(take_turn);
}
