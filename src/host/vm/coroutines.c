#include "host/vm/coroutines.h"

#include "host/vm/owners.h"

#include <lauxlib.h>
#include <stdbool.h>

/* Lua 5.4.4 does not count nested closes, and overflows the C stack. */
enum { MAX_NESTING = 180 };

static lua_State *volatile active[MAX_NESTING + 1];
static volatile int depth;

void coroutines_reset(lua_State *main_thread)
{
    active[0] = main_thread;
    depth = 0;
}

lua_State *coroutines_active(int level)
{
    return level <= depth ? active[depth - level] : NULL;
}

static void enter(lua_State *L, lua_State *thread)
{
    if (depth == MAX_NESTING)
        luaL_error(L, "stack overflow (more than %d nested coroutines)", MAX_NESTING);
    active[depth + 1] = thread;
    depth = depth + 1;
}

static bool is_active(const lua_State *thread)
{
    for (int level = 0; level <= depth; level++) {
        if (active[level] == thread)
            return true;
    }
    return false;
}

static lua_State *check_thread(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTHREAD);
    return lua_tothread(L, 1);
}

/* Where a coroutine yielded, its owner + 1. New threads copy the main thread's, which is 0. */
static unsigned *yielded_owner(lua_State *thread)
{
    return lua_getextraspace(thread);
}

/* Gives the count of results moved to L, or -1 with the error there. */
static int resume(lua_State *L, lua_State *thread, int arguments)
{
    if (is_active(thread)) {
        lua_pushliteral(L, "cannot resume non-suspended coroutine");
        return -1;
    }
    if (!lua_checkstack(thread, arguments))
        return luaL_error(L, "too many arguments to resume");
    enter(L, thread);
    lua_xmove(L, thread, arguments);
    int results = 0;
    unsigned *yielded = yielded_owner(thread);
    unsigned resumer = owners_switch(*yielded ? *yielded - 1 : owners_current());
    int status = lua_resume(thread, L, arguments, &results);
    *yielded = owners_switch(resumer) + 1;
    depth = depth - 1;
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_xmove(thread, L, 1);
        return -1;
    }
    if (!lua_checkstack(L, results + 1)) {
        lua_pop(thread, results);
        return luaL_error(L, "too many results to resume");
    }
    lua_xmove(thread, L, results);
    return results;
}

/* False with the error on L, if the thread had failed or a closing variable did. */
static bool close_thread(lua_State *L, lua_State *thread)
{
    enter(L, thread);
    unsigned closer = owners_current();
    int status = lua_resetthread(thread);
    owners_switch(closer);
    depth = depth - 1;
    if (status != LUA_OK)
        lua_xmove(thread, L, 1);
    return status == LUA_OK;
}

static int l_resume(lua_State *L)
{
    int results = resume(L, check_thread(L), lua_gettop(L) - 1);
    lua_pushboolean(L, results >= 0);
    int count = results >= 0 ? results + 1 : 2;
    lua_insert(L, -count);
    return count;
}

static int l_close(lua_State *L)
{
    lua_State *thread = check_thread(L);
    if (is_active(thread))
        return luaL_error(L, "cannot close a %s coroutine", thread == L ? "running" : "normal");
    lua_settop(L, 1);
    lua_pushboolean(L, close_thread(L, thread));
    lua_insert(L, 2);
    return lua_gettop(L) - 1;
}

static int l_wrapped(lua_State *L)
{
    lua_State *thread = lua_tothread(L, lua_upvalueindex(1));
    int results = resume(L, thread, lua_gettop(L));
    if (results >= 0)
        return results;
    if (lua_status(thread) != LUA_OK && lua_status(thread) != LUA_YIELD)
        close_thread(L, thread);
    return lua_error(L);
}

static int l_wrap(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    lua_pushcclosure(L, l_wrapped, 1);
    return 1;
}

void coroutines_install(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"resume", l_resume}, {"close", l_close}, {"wrap", l_wrap}, {NULL, NULL}};
    *yielded_owner(L) = 0;
    lua_getglobal(L, "coroutine");
    luaL_setfuncs(L, functions, 0);
    lua_pop(L, 1);
}
