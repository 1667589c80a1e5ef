#include "host/vm/failure.h"

#include "host/vm/coroutines.h"

#include <stdio.h>
#include <string.h>

/* Finding a level takes time in proportion to it, so a runaway recursion is read only in part. */
enum { MAX_FRAMES = 40, MAX_LEVELS = 400, MAX_THREADS = 8, SOURCE_BYTES = 1024, NAME_BYTES = 64 };

typedef struct {
    char source[SOURCE_BYTES];
    char name[NAME_BYTES];
    int line;
} Frame;

static Frame frames[MAX_FRAMES];
static int frame_count;

void failure_clear(void)
{
    frame_count = 0;
}

static void add_frame(const lua_Debug *call)
{
    Frame *frame = &frames[frame_count];
    const char *name = strcmp(call->what, "main") == 0 ? "(main chunk)" : call->name;
    (void)snprintf(frame->source, sizeof frame->source, "%s", call->source + 1);
    (void)snprintf(frame->name, sizeof frame->name, "%s", name ? name : "");
    frame->line = call->currentline;
    frame_count++;
}

void failure_capture_stack(void)
{
    failure_clear();
    lua_State *thread = NULL;
    for (int nesting = 0; (thread = coroutines_active(nesting)); nesting++) {
        lua_Debug call;
        for (int level = 0; level < MAX_LEVELS && lua_getstack(thread, level, &call); level++) {
            if (frame_count < MAX_FRAMES && lua_getinfo(thread, "Sln", &call) &&
                call.source[0] == '@')
                add_frame(&call);
        }
    }
}

bool failure_notify(lua_State *L)
{
    int top = lua_gettop(L);
    bool is_heard = false;
    if (lua_checkstack(L, MAX_THREADS + 1) &&
        lua_getfield(L, LUA_REGISTRYINDEX, "graze.on_failure") == LUA_TFUNCTION) {
        int count = 0;
        lua_State *thread = NULL;
        while (count < MAX_THREADS && (thread = coroutines_active(count)) &&
               lua_checkstack(thread, 1)) {
            lua_pushthread(thread);
            lua_xmove(thread, L, 1);
            count++;
        }
        is_heard = lua_pcall(L, count, 1, 0) == LUA_OK && lua_toboolean(L, -1);
    }
    lua_settop(L, top);
    return is_heard;
}

void failure_push_stack(lua_State *L)
{
    lua_createtable(L, frame_count, 0);
    for (int i = 0; i < frame_count; i++) {
        lua_createtable(L, 0, 3);
        lua_pushstring(L, frames[i].source);
        lua_setfield(L, -2, "source");
        lua_pushstring(L, frames[i].name);
        lua_setfield(L, -2, "name");
        lua_pushinteger(L, frames[i].line);
        lua_setfield(L, -2, "line");
        lua_rawseti(L, -2, i + 1);
    }
}
