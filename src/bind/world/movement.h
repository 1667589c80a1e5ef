/* The methods of a World that move shapes. */
#ifndef GRAZE_BIND_WORLD_MOVEMENT_H
#define GRAZE_BIND_WORLD_MOVEMENT_H

#include <lua.h>

/* Adds them to the table on top of the stack. */
void register_movement(lua_State *L);

#endif
