/* graze.World, and the methods that put shapes in it and take them out. */
#ifndef GRAZE_BIND_WORLD_WORLD_METHODS_H
#define GRAZE_BIND_WORLD_WORLD_METHODS_H

#include <lua.h>

/* Adds World to the module table on top of the stack. */
void register_world(lua_State *L);

#endif
