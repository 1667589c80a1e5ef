/* Where a script was when it failed, kept outside the heap so that it outlives a rollback. */
#ifndef GRAZE_HOST_VM_FAILURE_H
#define GRAZE_HOST_VM_FAILURE_H

#include <lua.h>
#include <stdbool.h>

void failure_clear(void);

/* Reads the stacks of the active coroutines. Allocates nothing and runs no Lua. */
void failure_capture_stack(void);

/* Lets the runtime read the stack, and says whether it did. L must be in a state to call Lua. */
bool failure_notify(lua_State *L);

/* Pushes an array of { source, line, name }, innermost first: the frames of files only. */
void failure_push_stack(lua_State *L);

#endif
