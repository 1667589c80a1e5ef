/* world:walk, and its options. */
#ifndef GRAZE_BIND_WORLD_MOVEMENT_WALK_H
#define GRAZE_BIND_WORLD_MOVEMENT_WALK_H

#include <lua.h>

int l_walk(lua_State *L);

#endif
