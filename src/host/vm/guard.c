#include "host/vm/guard.h"

#include "host/vm/coroutines.h"
#include "host/vm/failure.h"
#include "host/vm/heap.h"
#include "host/vm/owners.h"
#include "host/vm/payer.h"
#include "host/vm/streams.h"

#include <lauxlib.h>
#include <string.h>

/* Starts the names of the runtime's chunks. */
#define RUNTIME "=[graze]"

/* Larger than any Lua stack: the stack cannot be read while it is itself being moved. */
#define LARGE_REQUEST ((size_t)32 << 20)

/* From this size on, it is always worth finding out whose code asks for a block. */
#define NOTABLE_REQUEST ((size_t)1 << 10)

static size_t memory_limit, mod_memory_limit;
static bool has_native_code;

static struct {
    lua_State *game;
    lua_CFunction body;
    void (*pulse)(void);
    bool active, is_unwinding;
    int status;
    Stop stop;
    unsigned owner;  /* at the moment of failure, before the stack unwinds */
    unsigned debtor; /* the mod that last passed its limit, if the hook has yet to judge it */
} call;

/* The hook that ours displaced. */
static struct {
    lua_Hook hook;
    int mask, count;
} displaced;

static bool is_over_mod_limit(unsigned owner)
{
    return owner && heap_used_by(owner) + owners_asset_bytes(owner) > mod_memory_limit;
}

static bool is_over_limit(unsigned owner)
{
    return heap_used() > memory_limit || is_over_mod_limit(owner);
}

static void on_hook(lua_State *L, lua_Debug *event);

/* Fails each instruction of the script's from here on, so that no pcall lets it go further. */
static void unwind(lua_State *L)
{
    call.is_unwinding = true;
    lua_State *thread = NULL;
    for (int nesting = 0; (thread = coroutines_active(nesting)); nesting++)
        lua_sethook(thread, on_hook, LUA_MASKCOUNT, 1);
    luaL_error(L, "stopped");
}

static void stop_script(lua_State *L, Stop reason)
{
    failure_capture_stack();
    call.stop = reason;
    call.owner = reason != STOP_MEMORY            ? owners_current()
                 : is_over_mod_limit(call.debtor) ? call.debtor
                                                  : 0;
    /* A jump would leave a state in which the console cannot read the locals. */
    bool has_locals = reason == STOP_HANG && failure_notify(L);
    if (!has_native_code && streams_open_count() == 0) {
        if (has_locals)
            unwind(L);
        watchdog_leave(reason);
    }
    luaL_error(L, "stopped");
}

static void on_hook(lua_State *L, lua_Debug *event)
{
    watchdog_release_all();
    if (call.is_unwinding) {
        /* The runtime's own code may still tidy up. */
        if (lua_getinfo(L, "S", event) && strncmp(event->source, RUNTIME, strlen(RUNTIME)) != 0)
            unwind(L);
        return;
    }
    call.debtor = call.debtor ? call.debtor : owners_current();
    if (is_over_limit(call.debtor))
        lua_gc(L, LUA_GCCOLLECT);
    lua_sethook(L, displaced.hook, displaced.mask, displaced.count);
    if (is_over_limit(call.debtor))
        stop_script(L, STOP_MEMORY);
    call.debtor = 0;
    if (watchdog_verdict() != STOP_NONE)
        stop_script(L, watchdog_verdict());
    call.pulse();
}

/* Safe in a signal handler and in the allocator. */
static void set_hook(void)
{
    lua_State *running = coroutines_active(0);
    if (!call.active || lua_gethook(running) == on_hook)
        return;
    displaced.hook = lua_gethook(running);
    displaced.mask = lua_gethookmask(running);
    displaced.count = lua_gethookcount(running);
    lua_sethook(running, on_hook, LUA_MASKCOUNT, 1);
}

/* No hook runs inside a finalizer, so a mod's limit needs a hard edge too. */
static bool is_hopeless(size_t size, unsigned owner)
{
    if (!owner)
        return size > memory_limit;
    return size > mod_memory_limit || heap_used_by(owner) > 2 * mod_memory_limit;
}

/* The limit is soft: garbage does not count, and only a hook may collect it and read the stack. */
static void *allocate(void *unused, void *block, size_t old_size, size_t new_size)
{
    (void)unused;
    if (new_size == 0 || !call.active)
        return heap_resize(block, old_size, new_size, owners_current());
    bool is_stack_sound = !block || new_size > LARGE_REQUEST;
    unsigned owner = payer_find(new_size >= NOTABLE_REQUEST, is_stack_sound);
    void *result =
        is_hopeless(new_size, owner) ? NULL : heap_resize(block, old_size, new_size, owner);
    if (!result)
        call.owner = owner;
    if (!result && is_stack_sound)
        failure_capture_stack();
    if (is_over_mod_limit(owner))
        call.debtor = owner;
    if (is_over_limit(owner))
        set_hook();
    return result;
}

lua_State *guard_new_state(size_t limit, size_t mod_limit)
{
    static bool watching;
    watching = watching || watchdog_start(set_hook);
    memory_limit = limit;
    mod_memory_limit = mod_limit;
    has_native_code = false;
    /* Room for garbage, and for a block that doubles, beyond the limit. */
    if (!watching || !heap_reset(3 * limit))
        return NULL;
    return lua_newstate(allocate, NULL);
}

static int l_on_error(lua_State *L)
{
    if (call.stop == STOP_NONE) {
        failure_capture_stack();
        call.owner = owners_current();
        failure_notify(L);
    }
    if (lua_isstring(L, 1) || (luaL_callmeta(L, 1, "__tostring") && lua_isstring(L, -1))) {
        lua_tostring(L, -1);
        return 1;
    }
    lua_pushfstring(L, "the error value is %s, not a message", luaL_typename(L, 1));
    return 1;
}

static void run_body(void)
{
    lua_settop(call.game, 0);
    lua_pushcfunction(call.game, l_on_error);
    lua_pushcfunction(call.game, call.body);
    call.status = lua_pcall(call.game, 0, LUA_MULTRET, 1);
    lua_remove(call.game, 1);
}

Outcome guard_call(lua_State *game, lua_CFunction body, double seconds, void (*pulse)(void))
{
    failure_clear();
    coroutines_reset(game);
    call.game = game;
    call.body = body;
    call.pulse = pulse;
    call.stop = STOP_NONE;
    call.debtor = 0;
    call.is_unwinding = false;
    payer_reset();
    call.active = true;
    Stop jump = watchdog_run(run_body, seconds);
    call.active = false;
    Outcome outcome = {.intact = jump == STOP_NONE, .owner = call.owner};
    unsigned last_owner = owners_switch(0);
    outcome.returned = outcome.intact && call.status == LUA_OK;
    outcome.stop = !outcome.intact ? jump : call.status == LUA_ERRMEM ? STOP_MEMORY : call.stop;
    if (outcome.intact && call.is_unwinding) {
        lua_sethook(game, NULL, 0, 0);
        outcome.returned = false;
    }
    if (!outcome.intact && call.stop == STOP_NONE) {
        outcome.owner = last_owner;
        /* The stack was left at any instruction, so reading it may fault. */
        watchdog_run(failure_capture_stack, watchdog_allowed());
    }
    return outcome;
}

size_t guard_mod_memory_limit(void)
{
    return mod_memory_limit;
}

void guard_note_native_code(void)
{
    has_native_code = true;
}

bool guard_has_native_code(void)
{
    return has_native_code;
}
