/* host.script: what the runtime inside the game's state needs from the host. */
#include "host/vm/game.h"
#include "host/vm/guard.h"
#include "host/vm/heap.h"
#include "host/vm/observer.h"
#include "host/vm/owners.h"

#include <lauxlib.h>
#include <lualib.h>

static const char trace_key = 0;
static const char limits_key = 1;
static const char has_excess_key = 2;

static int l_allow(lua_State *L)
{
    lua_pushnumber(L, watchdog_allowed());
    watchdog_allow(luaL_checknumber(L, 1));
    return 1;
}

static int l_leave(lua_State *L)
{
    (void)L;
    watchdog_leave(STOP_QUIT);
}

/* ([owner]) -> the owner before */
static int l_owner(lua_State *L)
{
    lua_Integer owner = luaL_optinteger(L, 1, owners_current());
    luaL_argcheck(L, owner >= 0 && owner < HEAP_OWNERS, 1, "no such owner");
    lua_pushinteger(L, owners_switch((unsigned)owner));
    return 1;
}

/* (object) -> serial, owner; () -> the newest serial */
static int l_origin(lua_State *L)
{
    const void *object = lua_topointer(L, 1);
    lua_pushinteger(L, (lua_Integer)(object ? heap_serial(object) : heap_last_serial()));
    lua_pushinteger(L, heap_owner(object));
    return 2;
}

/* The limits and the function are on top, above the call's own arguments. */
static void check_argument_count(lua_State *L, int arguments)
{
    lua_pushvalue(L, -1);
    if (lua_rawget(L, -3) != LUA_TNUMBER)
        return;
    while (arguments > 0 && lua_isnil(L, arguments))
        arguments--;
    lua_Debug caller;
    if (arguments > lua_tointeger(L, -1) && lua_getstack(L, 1, &caller) &&
        lua_getinfo(L, "S", &caller) && caller.source[0] == '@') {
        lua_pop(L, 1);
        luaL_where(L, 1);
        lua_rawset(L, -3);
        lua_pushboolean(L, true);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &has_excess_key);
    }
}

static void on_call(lua_State *L, lua_Debug *event)
{
    int top = lua_gettop(L);
    bool is_tracing = lua_rawgetp(L, LUA_REGISTRYINDEX, &trace_key) == LUA_TTABLE;
    bool is_counting = lua_rawgetp(L, LUA_REGISTRYINDEX, &limits_key) == LUA_TTABLE;
    /* The hook also ends here in a coroutine, which has inherited it. */
    if (!is_tracing && !is_counting) {
        lua_sethook(L, NULL, 0, 0);
        return;
    }
    lua_getinfo(L, "f", event);
    if (is_tracing) {
        lua_pushvalue(L, -1);
        lua_pushboolean(L, true);
        lua_rawset(L, top + 1);
    }
    if (is_counting && lua_iscfunction(L, -1))
        check_argument_count(L, top);
}

/* A debugger's hook stays. */
static void watch_calls(lua_State *L, const char *key)
{
    lua_settop(L, 1);
    if (lua_istable(L, 1) && !lua_gethook(L))
        lua_sethook(L, on_call, LUA_MASKCALL, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}

/* (set | nil) */
static int l_trace(lua_State *L)
{
    watch_calls(L, &trace_key);
    return 0;
}

/* (limits | nil) -> for nil, whether a limit has been passed */
static int l_count_arguments(lua_State *L)
{
    bool is_ending = !lua_istable(L, 1);
    watch_calls(L, &limits_key);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &has_excess_key);
    if (is_ending) {
        lua_pushnil(L);
        lua_rawsetp(L, LUA_REGISTRYINDEX, &has_excess_key);
    }
    return 1;
}

static int all_results(lua_State *L, int status, lua_KContext context)
{
    (void)status;
    (void)context;
    return lua_gettop(L);
}

/* (function, ...) -> its results */
static int l_call(lua_State *L)
{
    luaL_checkany(L, 1);
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, all_results);
    return all_results(L, LUA_OK, 0);
}

static int l_note_native_code(lua_State *L)
{
    (void)L;
    guard_note_native_code();
    return 0;
}

/* (bytes[, hash so far]) -> hash: 64-bit FNV-1a. Recordings hold these, so it must not change. */
static int l_hash(lua_State *L)
{
    size_t length = lua_rawlen(L, 1);
    const unsigned char *bytes = lua_touserdata(L, 1);
    if (!bytes)
        bytes = (const unsigned char *)luaL_checklstring(L, 1, &length);
    uint64_t hash = (uint64_t)luaL_optinteger(L, 2, (lua_Integer)0xcbf29ce484222325U);
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ bytes[i]) * 0x100000001b3U;
    lua_pushinteger(L, (lua_Integer)hash);
    return 1;
}

int luaopen_host_script(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"ask", game_ask_shell},
        {"allow", l_allow},
        {"leave", l_leave},
        {"owner", l_owner},
        {"origin", l_origin},
        {"trace", l_trace},
        {"count_arguments", l_count_arguments},
        {"observe", l_observe},
        {"observe_sparsely", l_observe_sparsely},
        {"pass_over", l_pass_over},
        {"call", l_call},
        {"note_native_code", l_note_native_code},
        {"hash", l_hash},
        {"new_math", luaopen_math},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
