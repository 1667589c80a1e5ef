#include "host/vm/streams.h"

#include "host/vm/observer.h"
#include "host/vm/watchdog.h"
#include "platform/os.h"

#include <lauxlib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPEN = 4096 };

typedef struct {
    FILE *file;
    lua_CFunction close;
    bool is_pipe;
} OpenFile;

static OpenFile open_files[MAX_OPEN];
static int open_count;
static bool was_used;

static int l_close_tracked(lua_State *L)
{
    const luaL_Stream *stream = lua_touserdata(L, 1);
    int at = 0;
    while (at < open_count && open_files[at].file != stream->f)
        at++;
    if (at == open_count)
        return luaL_error(L, "the file is already closed");
    lua_CFunction close = open_files[at].close;
    open_files[at] = open_files[--open_count];
    return close(L);
}

static void track(lua_State *L, int index, bool is_pipe)
{
    luaL_Stream *stream = luaL_testudata(L, index, LUA_FILEHANDLE);
    if (!stream || !stream->closef || stream->closef == l_close_tracked)
        return;
    if (stream->f == stdin || stream->f == stdout || stream->f == stderr)
        return;
    if (open_count == MAX_OPEN)
        luaL_error(L, "more than %d files are open", MAX_OPEN);
    open_files[open_count++] = (OpenFile){stream->f, stream->closef, is_pipe};
    stream->closef = l_close_tracked;
}

/* The upvalues of l_held. */
enum { ORIGINAL = OBSERVER_UPVALUES + 1, IS_PIPE };

/* Raises the error on top of the stack as if this frame, which Lua can name, had made it. */
static int raise_here(lua_State *L, int status)
{
    static const char ARGUMENT[] = "bad argument #", UNNAMED[] = " to '?' (";
    if (status != LUA_ERRRUN || lua_type(L, -1) != LUA_TSTRING)
        return lua_error(L);
    const char *message = lua_tostring(L, -1), *reason = strstr(message, UNNAMED);
    if (!reason || strncmp(message, ARGUMENT, strlen(ARGUMENT)) != 0)
        return luaL_error(L, "%s", message);
    reason += strlen(UNNAMED);
    int argument = (int)strtol(message + strlen(ARGUMENT), NULL, 10);
    return luaL_argerror(L, argument, lua_pushlstring(L, reason, strlen(reason) - 1));
}

/* The call is protected, as an error that skipped the release would leave a later hang held. */
static int l_held(lua_State *L)
{
    was_used = true;
    lua_pushvalue(L, lua_upvalueindex(ORIGINAL));
    lua_insert(L, 1);
    watchdog_hold();
    int status = lua_pcall(L, lua_gettop(L) - 1, LUA_MULTRET, 0);
    watchdog_release();
    if (status != LUA_OK)
        return raise_here(L, status);
    int results = lua_gettop(L);
    luaL_checkstack(L, 2, NULL);
    for (int index = 1; index <= results; index++)
        track(L, index, lua_toboolean(L, lua_upvalueindex(IS_PIPE)));
    return results;
}

/* Pops a table, having wrapped each of its functions. */
static void hold_each(lua_State *L)
{
    lua_pushnil(L);
    while (lua_next(L, -2)) {
        if (lua_iscfunction(L, -1)) {
            lua_pushboolean(L, strcmp(lua_tostring(L, -2), "popen") == 0);
            lua_pushcclosure(L, l_held, 2);
            lua_pushnil(L);
            observer_wrap(L);
            lua_setfield(L, -3, lua_tostring(L, -2));
        } else {
            lua_pop(L, 1);
        }
    }
    lua_pop(L, 1);
}

void streams_install(lua_State *L)
{
    lua_getglobal(L, "io");
    hold_each(L);
    lua_getglobal(L, "os");
    hold_each(L);
    luaL_getmetatable(L, LUA_FILEHANDLE);
    lua_getfield(L, -1, "__index");
    hold_each(L);
    hold_each(L);
}

int streams_open_count(void)
{
    return open_count;
}

bool streams_take_use(void)
{
    bool answer = was_used;
    was_used = false;
    return answer;
}

void streams_close_all(void)
{
    while (open_count > 0) {
        const OpenFile *last = &open_files[--open_count];
        if (last->is_pipe)
            os_close_pipe(last->file);
        else
            (void)fclose(last->file);
    }
}
