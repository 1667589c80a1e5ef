/* Joints as Lua values. */
#ifndef GRAZE_BIND_SOLVER_JOINT_H
#define GRAZE_BIND_SOLVER_JOINT_H

#include "bind/world/world.h"
#include "step/solver/joint.h"

enum { JOINT_WORLD_SLOT = 1 }; /* the user value that holds its world */

/* NULL unless the value is a joint. */
Joint *test_joint(lua_State *L, int index);

Joint *push_new_joint(lua_State *L);

/* Puts a joint that is in no world into one, between two of its shapes. Runs no finalizer. */
void add_joint(lua_State *L, int world_index, int joint_index, Body *a, Body *b);

/* Of a joint that is in the world at `world_index`. Allocates nothing. */
void push_joint(lua_State *L, int world_index, const Joint *joint);

/* Adds `join` and `joints` to the world's methods, on top of the stack. */
void register_joints(lua_State *L);

#endif
