/* The methods of a World that move shapes. */
#ifndef GRAZE_BIND_WORLD_MOVEMENT_H
#define GRAZE_BIND_WORLD_MOVEMENT_H

#include "bind/world/world_object.h"

/* Adds them to the table on top of the stack. */
void register_movement(lua_State *L);

/* The arguments dx and dy, which must leave the body within the limit. */
Vec check_delta(lua_State *L, int index, const Body *body);

/* Lists as hits the bodies that the filter has yet to judge, if any. False if memory ran out. */
typedef bool (*Planner)(Body *body, Vec delta, const FilterResults *filter, void *context);

/* Plans the move of the shape at 2 in the world at 1, asking the function on top of the stack about
 * each shape that it meets. The last plan is made after the last call of the filter. False if that
 * has removed the shape. */
bool plan_with_filter(lua_State *L, World *world, Body *body, Planner plan, void *context);

int l_walk(lua_State *L);

#endif
