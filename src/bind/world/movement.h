/* The methods of a World that move shapes. */
#ifndef GRAZE_BIND_WORLD_MOVEMENT_H
#define GRAZE_BIND_WORLD_MOVEMENT_H

#include "bind/world/world_object.h"

/* Adds them to the table on top of the stack. */
void register_movement(lua_State *L);

/* The arguments dx and dy, which must leave the body within the limit. */
Vec check_delta(lua_State *L, int index, const Body *body);

/* Plans the move of the shape at 2 in the world at 1, asking the function at `filter_index` about
 * each shape that it meets. The plan that it returns was made after the last call of the filter. */
Vec plan_filtered_move(lua_State *L, World *world, Body *body, int filter_index);

int l_walk(lua_State *L);

#endif
