/* graze.World, for the other bindings. */
#ifndef GRAZE_BIND_WORLD_WORLD_H
#define GRAZE_BIND_WORLD_WORLD_H

#include "world/world.h"

#include <lauxlib.h>

/* Adds World to the module table on top of the stack. */
void register_world(lua_State *L);

World *push_new_world(lua_State *L);

/* Every body has caught up. */
World *check_world(lua_State *L, int index);

/* NULL if the value is no world. */
World *test_world(lua_State *L, int index);

/* The body of the shape at `index`; raises unless it is in `world`. */
Body *check_member(lua_State *L, int index, const World *world);

/* Pushes the shape of a body that is in the world at `world_index`. Allocates nothing. */
void push_body(lua_State *L, int world_index, const Body *body);

/* Raises the error for a world function that returned false. */
int raise_no_memory(lua_State *L);

#endif
