/* Copies plain data from one Lua state to another. */
#ifndef GRAZE_HOST_VM_TRANSFER_H
#define GRAZE_HOST_VM_TRANSFER_H

#include <lua.h>

/* With this much room on its stack, `from` allocates nothing during a transfer. */
enum { TRANSFER_STACK_SLOTS = 40 };

/*
 * Pushes on `to` a copy of each value of `from`, from index `first` to the top, and gives their
 * count. What is not plain data arrives as nil. Only `to` may raise an error.
 */
int transfer_values(lua_State *from, int first, lua_State *to);

#endif
