#include "host/vm/game.h"

#include "host/vm/boot.h"
#include "host/vm/coroutines.h"
#include "host/vm/failure.h"
#include "host/vm/guard.h"
#include "host/vm/heap.h"
#include "host/vm/heap_copy.h"
#include "host/vm/owners.h"
#include "host/vm/streams.h"
#include "host/vm/transfer.h"

#include <lauxlib.h>

#define SNAPSHOT "host.Snapshot"

typedef struct {
    lua_State *game;
    HeapCopy heap;
} Snapshot;

static const char services_key = 0;

/* NULL before the start, and after a jump out of it. */
static lua_State *game;

/* The shell, while it waits in a call to the game. */
static lua_State *shell;

static int l_serve(lua_State *L)
{
    lua_State *asker = lua_touserdata(L, 1);
    lua_settop(L, 0);
    lua_rawgetp(L, LUA_REGISTRYINDEX, &services_key);
    lua_getfield(L, 1, asker ? lua_tostring(asker, 1) : "pulse");
    lua_remove(L, 1);
    lua_call(L, asker ? transfer_values(asker, 2, L) : 0, LUA_MULTRET);
    return lua_gettop(L);
}

/* Leaves the results, or the error, on the shell's stack. */
static bool serve(lua_State *asker)
{
    watchdog_hold();
    lua_pushcfunction(shell, l_serve);
    lua_pushlightuserdata(shell, asker);
    bool served = lua_pcall(shell, 1, LUA_MULTRET, 0) == LUA_OK;
    served = lua_checkstack(shell, TRANSFER_STACK_SLOTS) && served;
    watchdog_release();
    return served;
}

static int l_take_answer(lua_State *L)
{
    return transfer_values(shell, (int)lua_tointeger(L, 1), L);
}

int game_ask_shell(lua_State *L)
{
    luaL_checkstring(L, 1);
    int top = lua_gettop(shell);
    bool served = serve(L);
    /* Not held: the copy may run the game's finalizers, and it only reads the shell. */
    lua_settop(L, 0);
    lua_pushcfunction(L, l_take_answer);
    lua_pushinteger(L, top + 1);
    bool copied = lua_pcall(L, 1, LUA_MULTRET, 0) == LUA_OK;
    lua_settop(shell, top);
    return served && copied ? lua_gettop(L) : lua_error(L);
}

static void pulse(void)
{
    int top = lua_gettop(shell);
    bool quit = serve(NULL) && lua_gettop(shell) > top && lua_toboolean(shell, top + 1);
    lua_settop(shell, top);
    if (quit)
        watchdog_leave(STOP_QUIT);
}

static int l_boot(lua_State *L)
{
    boot_state(L);
    coroutines_install(L);
    streams_install(L);
    return 0;
}

/* The shell's stack holds: seconds, module, function, arguments. */
static int l_enter(lua_State *L)
{
    boot_require(L, lua_tostring(shell, 2));
    lua_getfield(L, 1, lua_tostring(shell, 3));
    lua_remove(L, 1);
    lua_call(L, transfer_values(shell, 4, L), LUA_MULTRET);
    return lua_gettop(L);
}

static void push_failure(lua_State *L, Outcome outcome)
{
    static const char *const kinds[] = {"error", "hang", "memory", "crash", "quit"};
    lua_newtable(L);
    lua_pushstring(L, kinds[outcome.stop]);
    lua_setfield(L, -2, "kind");
    lua_pushinteger(L, outcome.owner);
    lua_setfield(L, -2, "owner");
    lua_pushnumber(L, watchdog_allowed());
    lua_setfield(L, -2, "seconds");
    failure_push_stack(L);
    lua_setfield(L, -2, "stack");
    if (outcome.stop == STOP_NONE) {
        transfer_values(game, lua_gettop(game), L);
        lua_setfield(L, -2, "message");
    }
}

/* -> true, results... | false, failure */
static int run(lua_State *L, lua_CFunction body, double seconds)
{
    shell = L;
    luaL_checkstack(shell, TRANSFER_STACK_SLOTS, NULL);
    Outcome outcome = guard_call(game, body, seconds, pulse);
    lua_settop(L, 0);
    lua_pushboolean(L, outcome.returned);
    if (outcome.returned)
        transfer_values(game, 1, L);
    else
        push_failure(L, outcome);
    if (!outcome.intact)
        game = NULL;
    return lua_gettop(L);
}

/* (services, memory limit, a mod's memory limit) */
static int l_start(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    size_t limit = (size_t)luaL_checkinteger(L, 2);
    size_t mod_limit = (size_t)luaL_checkinteger(L, 3);
    lua_pushvalue(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &services_key);
    streams_close_all();
    game = guard_new_state(limit, mod_limit);
    if (!game) {
        lua_pushboolean(L, false);
        return 1;
    }
    return run(L, l_boot, 0);
}

static int l_call(lua_State *L)
{
    luaL_checkstring(L, 2);
    luaL_checkstring(L, 3);
    if (!game)
        return luaL_error(L, "no game is running");
    return run(L, l_enter, luaL_checknumber(L, 1));
}

static int l_alive(lua_State *L)
{
    lua_pushboolean(L, game != NULL);
    return 1;
}

static int l_obstacle(lua_State *L)
{
    if (guard_has_native_code())
        lua_pushliteral(L, "native");
    else if (streams_open_count() > 0)
        lua_pushliteral(L, "file");
    else
        lua_pushnil(L);
    return 1;
}

static int l_take_outside_use(lua_State *L)
{
    lua_pushboolean(L, streams_take_use());
    return 1;
}

static int l_release(lua_State *L)
{
    Snapshot *snapshot = luaL_checkudata(L, 1, SNAPSHOT);
    heap_copy_release(&snapshot->heap);
    snapshot->game = NULL;
    return 0;
}

/* The first argument, which is made if it is nil. It is left alone on the stack. */
static Snapshot *reuse_snapshot(lua_State *L)
{
    if (lua_isnoneornil(L, 1)) {
        lua_settop(L, 0);
        *(Snapshot *)lua_newuserdatauv(L, sizeof(Snapshot), 0) = (Snapshot){0};
        luaL_setmetatable(L, SNAPSHOT);
    }
    lua_settop(L, 1);
    return luaL_checkudata(L, 1, SNAPSHOT);
}

/* (snapshot | nil, bytes) -> snapshot */
static int l_prepare(lua_State *L)
{
    size_t bytes = (size_t)luaL_checkinteger(L, 2);
    Snapshot *snapshot = reuse_snapshot(L);
    snapshot->game = NULL;
    heap_copy_prepare(&snapshot->heap, bytes);
    return 1;
}

/* ([snapshot to write over]) -> snapshot, bytes held | nil */
static int l_snapshot(lua_State *L)
{
    Snapshot *snapshot = reuse_snapshot(L);
    if (!game || !heap_copy_take(&snapshot->heap))
        return l_release(L);
    snapshot->game = game;
    lua_pushinteger(L, (lua_Integer)snapshot->heap.resident);
    return 2;
}

/* (snapshot) -> bytes held */
static int l_trim(lua_State *L)
{
    Snapshot *snapshot = luaL_checkudata(L, 1, SNAPSHOT);
    heap_copy_trim(&snapshot->heap);
    lua_pushinteger(L, (lua_Integer)snapshot->heap.resident);
    return 1;
}

static int l_restore(lua_State *L)
{
    const Snapshot *snapshot = luaL_checkudata(L, 1, SNAPSHOT);
    luaL_argcheck(L, snapshot->game, 1, "the snapshot was released");
    streams_close_all();
    heap_restore(snapshot->heap.image);
    game = snapshot->game;
    return 0;
}

static unsigned check_owner(lua_State *L)
{
    lua_Integer owner = luaL_checkinteger(L, 1);
    luaL_argcheck(L, owner >= 0 && owner < HEAP_OWNERS, 1, "no such owner");
    return (unsigned)owner;
}

static int l_memory(lua_State *L)
{
    size_t bytes = lua_isnoneornil(L, 1) ? heap_used() : heap_used_by(check_owner(L));
    lua_pushinteger(L, (lua_Integer)bytes);
    return 1;
}

static int l_image_size(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)heap_image_size());
    return 1;
}

static int l_take_seconds(lua_State *L)
{
    lua_pushnumber(L, owners_take_seconds(check_owner(L)));
    return 1;
}

static int l_interrupted(lua_State *L)
{
    lua_pushboolean(L, watchdog_asked_to_quit());
    return 1;
}

int luaopen_host_game(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"start", l_start},
        {"call", l_call},
        {"alive", l_alive},
        {"obstacle", l_obstacle},
        {"take_outside_use", l_take_outside_use},
        {"snapshot", l_snapshot},
        {"prepare", l_prepare},
        {"trim", l_trim},
        {"restore", l_restore},
        {"release", l_release},
        {"memory", l_memory},
        {"image_size", l_image_size},
        {"take_seconds", l_take_seconds},
        {"interrupted", l_interrupted},
        {NULL, NULL},
    };
    luaL_newmetatable(L, SNAPSHOT);
    lua_pushcfunction(L, l_release);
    lua_setfield(L, -2, "__gc");
    luaL_newlib(L, functions);
    return 1;
}
