/* host.script: what the runtime inside the game's state needs from the host. */
#include "host/vm/game.h"
#include "host/vm/guard.h"
#include "host/vm/heap.h"
#include "host/vm/observer.h"
#include "host/vm/owners.h"

#include <lauxlib.h>
#include <lualib.h>

static const char trace_key = 0;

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

static void on_call(lua_State *L, lua_Debug *event)
{
    /* A coroutine that was made during the trace has inherited the hook. */
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &trace_key) != LUA_TTABLE) {
        lua_sethook(L, NULL, 0, 0);
        return;
    }
    lua_getinfo(L, "f", event);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
}

/* (set | nil): enters each function that is called into the set. A debugger's hook stays. */
static int l_trace(lua_State *L)
{
    lua_settop(L, 1);
    if (lua_istable(L, 1) && !lua_gethook(L))
        lua_sethook(L, on_call, LUA_MASKCALL, 0);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &trace_key);
    return 0;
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
        {"observe", l_observe},
        {"note_native_code", l_note_native_code},
        {"hash", l_hash},
        {"new_math", luaopen_math},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
