/* Makes the game's io and os libraries safe for a heap that can be restored or abandoned. */
#ifndef GRAZE_HOST_VM_STREAMS_H
#define GRAZE_HOST_VM_STREAMS_H

#include <lua.h>
#include <stdbool.h>

void streams_install(lua_State *L);

/* How many files the game holds open. A heap that holds one must not be saved. */
int streams_open_count(void);

/* Whether io or os has been called since this was last asked. A replay might not repeat that. */
bool streams_take_use(void);

/* Closes the open files, as the heap that holds them is about to be replaced. */
void streams_close_all(void);

#endif
