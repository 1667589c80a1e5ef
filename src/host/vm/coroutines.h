/* Knows which coroutine is running, so that a hook can be set on it and its stack be read. */
#ifndef GRAZE_HOST_VM_COROUTINES_H
#define GRAZE_HOST_VM_COROUTINES_H

#include <lua.h>

/* Replaces resume, wrap and close in L's coroutine library. */
void coroutines_install(lua_State *L);

/* Starts over with the main thread running. */
void coroutines_reset(lua_State *main_thread);

/* 0 is the running thread, 1 the one that resumed it, and so on; NULL beyond the main thread. */
lua_State *coroutines_active(int level);

#endif
